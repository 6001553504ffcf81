#include "planner/proofs/surroundings.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "scenario/limits.hpp"
#include "scenario/parts.hpp"

namespace pincer::proofs {

Surroundings::Surroundings(const Facts& facts, std::span<const int> group)
    : facts_(facts),
      settledAt_(facts.chronology.tailOf(kStart) + 1),
      floor_(facts.layout, 1),
      free_(facts.layout, 1) {
  const Scenario& scenario = facts.scenario;
  std::vector<int> present(group.begin(), group.end());
  for (const int unit : group) {
    repeatEvery(scenario.rate / std::gcd(scenario.rate, scenario.units[unit].speed));
  }
  for (int unit = 0; unit < facts.units(); ++unit) {
    const Unit& source = scenario.units[unit];
    cells_.push_back(source.start);
    if (!isFixed(source)) continue;
    present.push_back(unit);
    Route& route = routes_.emplace_back(unit);
    route.cells[0] = source.start;
    forRouteSteps(source, facts.context.movement(),
                  [&](std::int64_t beat, Cell cell) { route.cells[beat] = cell; });
    settledAt_ = std::max(settledAt_, facts.context.routeEnd(source) + 1);
    facts.budget.spend(40 * std::ssize(route.cells));
  }
  facts.layout.copy(floor_[0], facts.context.movement().passable());
  for (const Door& door : scenario.doors) {
    const auto comesBy = [&](int unit) { return facts.layout.has(facts.territories.of(unit), door.cell); };
    if (door.closed.empty()) continue;
    std::ranges::any_of(present, comesBy) ? heed(door) : facts.layout.remove(floor_[0], door.cell);
  }
  facts.budget.spend(5 * facts.units() + std::ssize(scenario.doors) * std::ssize(present));
}

/// A period longer than any plan never comes round.
void Surroundings::repeatEvery(std::int64_t ticks) {
  constexpr std::int64_t kEndless = limits::kLastTick + 1;
  period_ = std::min(kEndless, std::lcm(period_, std::min(ticks, kEndless)));
}

void Surroundings::heed(const Door& door) {
  const int rate = facts_.scenario.rate;
  doors_.push_back(&door);
  for (const Range& window : door.closed) {
    settledAt_ = std::max(settledAt_, window.max.value_or(window.min).ceilTimes(rate) + 1);
  }
  if (!door.period) return;
  // The fewest ticks that make a whole number of periods.
  const std::int64_t numerator = std::min<std::int64_t>(door.period->numerator(), limits::kLastTick + 1);
  repeatEvery(numerator * (rate / std::gcd(std::int64_t{rate}, door.period->denominator())));
}

bool Surroundings::setTick(int tick) {
  const Layout& layout = facts_.layout;
  facts_.budget.spend(layout.words + 60 * std::ssize(doors_) + 30 * std::ssize(routes_));
  layout.copy(free_[0], floor_[0]);
  for (const Door* door : doors_) {
    if (closedAt(*door, tick, facts_.scenario.rate)) layout.remove(free_[0], door->cell);
  }
  steps_.clear();
  for (const Route& route : routes_) {
    const BeatClock clock = clockOf(facts_.scenario, facts_.scenario.units[route.unit]);
    const auto cellAt = [&](std::int64_t when) {
      return std::prev(route.cells.upper_bound(clock.beatsBy(when)))->second;
    };
    const Cell cell = cells_[route.unit] = cellAt(tick);
    if (const Cell before = cellAt(std::max(0, tick - 1)); before != cell) {
      const auto meets = [&](const Step& other) { return meetHalfway(before, cell, other.from, other.to); };
      if (std::ranges::any_of(steps_, meets)) return false;
      steps_.push_back({before, cell});
    }
    if (!layout.has(free_[0], cell)) return false;
    layout.remove(free_[0], cell);
  }
  return true;
}

}  // namespace pincer::proofs
