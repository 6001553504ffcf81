#include "planner/tactical/pair_sweep.hpp"

namespace pincer::tactical {

PairSweep::PairSweep(const Problem& problem, Propagator& propagator)
    : problem_(problem),
      propagator_(propagator),
      states_(problem.world.movement(), problem.world.budget()),
      seen_(problem.world.layout(), 2) {}

std::int64_t PairSweep::rowsOf(int unit) const {
  const Track& track = propagator_.track(unit);
  problem_.world.budget().spend(std::int64_t{track.lastLayer()} * problem_.world.layout().words);
  return track.volume() * (problem_.lastTick + 1) / (track.lastLayer() + 1);
}

/// Returns whether any state lasts to the other end of the plan.
bool PairSweep::pass(int first, int second, bool forward) {
  const Schedule& schedule = propagator_.schedule();
  Track& firstTrack = propagator_.track(first);
  Track& secondTrack = propagator_.track(second);
  const std::vector<int>& firstLayers = problem_.actors[first].beats->layerAt;
  const std::vector<int>& secondLayers = problem_.actors[second].beats->layerAt;
  for (int step = 0; step <= problem_.lastTick; ++step) {
    const int tick = forward ? step : problem_.lastTick - step;
    const int from = forward ? tick - 1 : tick + 1;
    const Word* firstCells = firstTrack[firstLayers[tick]];
    const Word* secondCells = secondTrack[secondLayers[tick]];
    if (step == 0) {
      states_.start(firstCells, secondCells);
    } else {
      states_.advance(firstLayers[tick] != firstLayers[from] ? firstCells : nullptr,
                      secondLayers[tick] != secondLayers[from] ? secondCells : nullptr);
    }
    for (const int index : holds_) {
      const Hold& hold = problem_.holds[index];
      const bool certain = tick >= schedule.latest(hold.timing) + hold.from &&
                           tick <= schedule.earliest(hold.timing) + hold.to;
      if (certain) states_.keepOnly(hold.relation.cellsFor(second), tick);
    }
    for (std::size_t at = 0; at < holds_.size(); ++at) {
      const Hold& hold = problem_.holds[holds_[at]];
      const bool open = tick >= schedule.earliest(hold.timing) + hold.from &&
                        tick <= schedule.latest(hold.timing) + hold.to;
      if (open && !states_.anyIn(hold.relation.cellsFor(second), tick)) possible_[at][tick] = false;
    }
    const bool any = states_.project(seen_[0], seen_[1]);
    changed_ |= firstTrack.keepOnly(firstLayers[tick], seen_[0]);
    changed_ |= secondTrack.keepOnly(secondLayers[tick], seen_[1]);
    if (!any) return false;
  }
  return true;
}

bool PairSweep::narrow(int one, int other, std::int64_t allowance) {
  const std::int64_t oneRows = rowsOf(one);
  const std::int64_t otherRows = rowsOf(other);
  constexpr int kWorkPerWord = 16;
  if (std::min(oneRows, otherRows) * problem_.world.layout().words * kWorkPerWord > allowance) return false;
  if (otherRows < oneRows) std::swap(one, other);
  holds_ = problem_.actors[one].holds;
  std::erase_if(holds_, [&](int hold) { return problem_.holds[hold].relation.partnerOf(one) != other; });
  possible_.assign(holds_.size(), std::vector(problem_.lastTick + 1, true));
  changed_ = false;
  if (!pass(one, other, true) || !pass(one, other, false)) return true;

  Schedule& schedule = propagator_.schedule();
  for (std::size_t at = 0; at < holds_.size() && !schedule.wipedOut(); ++at) {
    const Hold& hold = problem_.holds[holds_[at]];
    const int version = schedule.version(hold.timing);
    schedule.requirePossible(problem_, hold, [&](int tick) -> bool { return possible_[at][tick]; });
    changed_ |= schedule.version(hold.timing) != version;
  }
  return changed_;
}

}  // namespace pincer::tactical
