#include "live/pursuit/habit.hpp"

#include <algorithm>
#include <utility>

namespace pincer::live::chase {
namespace {

constexpr int kRemembered = 256;
/// It looks this many steps ahead for each that came true.
constexpr int kStepsPerProof = 8;

Spot onward(const Board& board, Spot before, Spot spot) {
  const Spot straight = spot + (spot - before);
  if (board.terrain().adjacent(spot, straight) && passable(board, straight, kNowhere)) return straight;
  Spot bend = kNowhere;
  int ways = 0;
  board.terrain().forExits(spot, [&](Spot next, int) {
    if (next == before || !passable(board, next, kNowhere)) return;
    bend = next;
    ++ways;
  });
  return ways == 1 ? bend : kNowhere;
}

}  // namespace

void Habit::see(const View& view) {
  if (!past_.empty() && past_.back() == view.target()) return;
  const std::vector<Spot> expected = guess(view.board, 1);
  if (!expected.empty() && expected[0] == view.target()) {
    streak_ = std::min(streak_ + 1, kRemembered);
  } else if (!expected.empty()) {
    streak_ = 0;
    if (std::exchange(relied_, false)) proof_ = std::min(2 * proof_, kRemembered);
  }
  past_.append(view.target());
  if (past_.size() > kRemembered) past_.dropFirst(1);
  lastStep_ = view.board.tick();
}

int Habit::lap() const {
  const int last = past_.size() - 1;
  for (int then = last - 2; then > 0; --then) {
    if (past_[then] == past_[last] && past_[then - 1] == past_[last - 1]) return last - then;
  }
  return 0;
}

std::vector<Spot> Habit::guess(const Board& board, int steps) const {
  std::vector<Spot> cells;
  const int last = past_.size() - 1;
  if (last < 1) return cells;
  if (const int length = lap(); length > 0) {
    for (int step = 0; step < steps; ++step) cells.push_back(past_[last - length + 1 + step % length]);
    return cells;
  }
  for (Spot before = past_[last - 1], spot = past_[last]; std::ssize(cells) < steps;) {
    before = std::exchange(spot, onward(board, before, spot));
    if (spot == kNowhere) break;
    cells.push_back(spot);
  }
  return cells;
}

std::vector<Spot> Habit::forecast(const View& view) const {
  const std::int64_t beatsStood =
      std::int64_t{view.board.tick() - lastStep_} * view.board.speed(view.prey) / view.board.scenario().rate;
  if (streak_ < proof_ || beatsStood > view.terrain.ground(view.target())) return {};
  // Prey that flees walks straight only until the hunter turns. That bet is for one that cannot outrun it.
  if (view.faster() && lap() == 0) return {};
  return guess(view.board, std::min(streak_ * kStepsPerProof, kRemembered));
}

}  // namespace pincer::live::chase
