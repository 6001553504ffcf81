#include "live/groups/knot_steps.hpp"

#include <algorithm>

#include "live/groups/retiming.hpp"

namespace pincer::live {
namespace {

/// In units of time: how long a plan may be put off, and how long all may be held up by others.
constexpr int kLongestDelay = 256;
constexpr int kLongestHoldUp = 3;
constexpr int kStepsKeptFree = 3;

}  // namespace

KnotSteps::KnotSteps(const Board& board, const KnotScene& scene, const KnotPlan& plan)
    : taken_(plan.paths.size()), lastStep_(board.tick()), timed_(plan.timed) {
  for (const std::vector<OrderedStep>& planned : orderedStepsOf(plan.paths)) {
    std::vector<Step>& steps = steps_.emplace_back();
    for (const auto& [to, tick, after, afterSteps] : planned) {
      steps.push_back({board.graph().vertexOf(to + scene.corner), scene.origin + tick, after, afterSteps});
    }
  }
}

bool KnotSteps::doorsAllow(const Board& board, std::span<const Knot::Member> members, int delay) const {
  for (std::size_t member = 0; member < members.size(); ++member) {
    Vertex vertex = members[member].vertex;
    int tick = board.tick();
    for (const Step& step : steps_[member]) {
      if (step.tick + delay < board.tick()) return false;
      for (const int door = board.graph().doorAt(vertex); door >= 0 && tick < step.tick + delay; ++tick) {
        if (board.shutAt(door, tick)) return false;
      }
      vertex = step.to;
      tick = step.tick + delay;
    }
  }
  return true;
}

bool KnotSteps::fitToDoors(const Board& board, std::span<const Knot::Member> members) {
  if (!timed_) return true;
  const int rate = board.scenario().rate;
  int first = board.tick();
  for (const std::vector<Step>& steps : steps_) {
    first = steps.empty() ? first : std::min(first, steps[0].tick);
  }
  // Only a whole time leaves the steps on their beats.
  const int least = (board.tick() - first + rate - 1) / rate;
  for (int delay = least * rate; delay <= (least + kLongestDelay) * rate; delay += rate) {
    if (!doorsAllow(board, members, delay)) continue;
    for (std::vector<Step>& steps : steps_) {
      for (Step& step : steps) step.tick += delay;
    }
    return true;
  }
  return false;
}

bool KnotSteps::due(const Board& board, int member) const {
  if (over(member)) return false;
  const Step& step = steps_[member][taken_[member]];
  return timed_ ? step.tick <= board.tick() : step.after == kNobody || taken_[step.after] >= step.afterSteps;
}

bool KnotSteps::advance(const Turn& turn, std::span<const Knot::Member> members) {
  const Board& board = turn.board;
  Traffic& traffic = turn.traffic;
  std::vector<int> stepping;
  for (int member = 0; member < std::ssize(members); ++member) {
    const int unit = members[member].unit;
    if (unit == kNobody) continue;
    if (due(board, member)) {
      stepping.push_back(member);
      traffic.intend(unit, steps_[member][taken_[member]].to);
    } else {
      traffic.hold(unit);
    }
  }
  for (const int member : stepping) traffic.step(members[member].unit, steps_[member][taken_[member]].to);
  bool late = false;
  for (const int member : stepping) {
    const int unit = members[member].unit;
    if (traffic.moved(unit)) {
      ++taken_[member];
      lastStep_ = board.tick();
    } else {
      traffic.hold(unit);
      late = true;
    }
  }
  for (int member = 0; member < std::ssize(members); ++member) {
    const int end = std::min(taken_[member] + kStepsKeptFree, static_cast<int>(steps_[member].size()));
    for (int step = taken_[member]; step < end; ++step) {
      traffic.reserve(steps_[member][step].to, members[member].unit);
    }
  }
  const int patience = kLongestHoldUp + (board.graph().hasSlowGround() ? Map::kSlowest : 0);
  return timed_ ? !late : board.tick() - lastStep_ <= patience * board.scenario().rate;
}

bool KnotSteps::over() const {
  for (int member = 0; member < std::ssize(steps_); ++member) {
    if (!over(member)) return false;
  }
  return true;
}

Way KnotSteps::wayOf(int member) const {
  std::vector<Vertex> vertices;
  for (const Step& step : steps_[member]) vertices.push_back(step.to);
  return Way(vertices);
}

}  // namespace pincer::live
