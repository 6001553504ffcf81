#include "live/groups/search_queue.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace pincer::live {
namespace {

/// Searches for better ways get one such part of the work.
constexpr int kPartsPerHope = 4;

void handOut(const Turn& turn, Walkers& walkers, int unit, const Route& route) {
  Walker& walker = walkers[unit];
  if (!walker.going() && !route.whole) return walkers.giveUp(turn, unit, kNobody);
  if (walker.navigator.receive(turn, route)) return;
  walkers.release(unit);
  walker.state = Walker::State::Failed;
}

}  // namespace

void SearchQueue::notice(const Board& board, const Walkers& walkers, int unit) {
  const Navigator& navigator = walkers[unit].navigator;
  if (navigator.need() == Navigator::Need::None || queuedAs_[unit] == navigator.ticket()) return;
  queuedAs_[unit] = navigator.ticket();
  const int squared = squaredDistance(board.cell(unit), board.graph().cellOf(navigator.goal()));
  newcomers_.emplace_back(walkers[unit].squad, squared, unit);
}

void SearchQueue::serve(Turn& turn, Walkers& walkers) {
  const auto onlyHopes = [&](int unit) { return walkers[unit].navigator.whole(); };
  std::ranges::sort(newcomers_);
  for (const auto& [squad, squared, unit] : newcomers_) {
    (onlyHopes(unit) ? hoped_ : needed_).push_back({unit, queuedAs_[unit]});
  }
  newcomers_.clear();

  const int spared = turn.work - std::max(1, turn.work / kPartsPerHope);
  while (turn.work > 0) {
    // A search that is needed does not wait for a hope, which begins again later.
    if (searching_.stands(walkers) && !needed_.empty() && onlyHopes(searching_.unit)) {
      hoped_.push_front(std::exchange(searching_, {}));
    }
    if (!searching_.stands(walkers)) {
      std::deque<Ticket>& queue = needed_.empty() ? hoped_ : needed_;
      if (queue.empty() || (needed_.empty() && turn.work <= spared)) return;
      searching_ = queue.front();
      queue.pop_front();
      if (!searching_.stands(walkers)) continue;
      pathfinder_.begin(turn.board, walkers[searching_.unit].navigator.request(turn.board));
    }
    const int withheld = onlyHopes(searching_.unit) ? spared : 0;
    turn.work -= withheld;
    const std::optional<Route> route = pathfinder_.advance(turn.board, turn.work);
    turn.work += withheld;
    if (!route) return;
    handOut(turn, walkers, std::exchange(searching_, {}).unit, *route);
  }
}

void SearchQueue::dropFields(const Walkers& walkers) {
  if (!searching_.stands(walkers)) pathfinder_.dropFields();
}

}  // namespace pincer::live
