#include "planner/crowd/bounds.hpp"

#include <algorithm>

#include "scenario/parts.hpp"

namespace pincer::crowd {
namespace {

int earliestRest(const Crowd& crowd, Fields& fields, const Walker& walker) {
  const int horizon = crowd.world.scenario().lastTick.value_or(kNever - 1);
  if (!has(crowd.grounds[walker.ground], walker.origin()) ||
      !crowd.allows(walker, walker.origin(), walker.setOut())) {
    // A lead that it keeps away from might have been elsewhere, but not at tick 0.
    return kNever;
  }
  int rest = costOf(walker.given);
  for (const Errand& errand : walker.errands) {
    const auto after = [&](int steps) {
      return walker.pace.tickOf(walker.pace.beatsBy(walker.setOut()) + steps);
    };
    int steps = fields.distance(errand.target, walker.origin());
    if (steps == kNever || after(steps) > std::min(errand.until, horizon)) return kNever;
    // From a cell on its way, it still has to get home.
    const Spot cell = crowd.targets[errand.target].only;
    if (cell != kNowhere) steps += fields.distance(walker.errands.back().target, cell);
    if (steps >= kNever || after(steps) > horizon) return kNever;
    if (steps > 0) rest = std::max(rest, after(steps));
  }
  return rest;
}

int cellsIn(const TileSet& cells) {
  int count = 0;
  for (const Bits& bits : cells) {
    for (int row = 0; row < 16; ++row) count += std::popcount(bits[row]);
  }
  return count;
}

}  // namespace

std::vector<int> earliestRests(const Crowd& crowd, Fields& fields) {
  std::vector<int> rests;
  rests.reserve(crowd.size());
  for (const Walker& walker : crowd.walkers) {
    rests.push_back(walker.free() ? earliestRest(crowd, fields, walker) : costOf(walker.given));
  }
  return rests;
}

bool provedHopeless(const Crowd& crowd, const Casting& casting, const std::vector<int>& rests) {
  std::vector<Spot> claimed;
  std::vector<int> guests(crowd.targets.size());
  for (int unit = 0; unit < crowd.size(); ++unit) {
    const Walker& walker = crowd.walkers[unit];
    if (isFixed(crowd.world.scenario().units[unit])) claimed.push_back(walker.origin());
    if (!walker.free()) continue;
    if (rests[unit] == kNever && !casting.isLead[unit]) return true;
    if (crowd.homeOf(unit).only != kNowhere) claimed.push_back(crowd.homeOf(unit).only);
    ++guests[walker.errands.back().target];
  }
  std::ranges::sort(claimed);
  if (std::ranges::adjacent_find(claimed) != claimed.end()) return true;
  for (std::size_t target = 0; target < guests.size(); ++target) {
    const TileSet& cells = crowd.targets[target].cells;
    if (guests[target] == 0 || cells.empty()) continue;
    const auto others = std::ranges::count_if(claimed, [&](Spot spot) { return has(cells, spot); });
    if (guests[target] + others > cellsIn(cells)) return true;
  }
  return false;
}

std::int64_t lowerBoundOf(const Casting& casting, const std::vector<int>& rests) {
  std::int64_t sum = 0;
  for (std::size_t unit = 0; unit < rests.size(); ++unit) sum += casting.isLead[unit] ? 0 : rests[unit];
  return sum;
}

}  // namespace pincer::crowd
