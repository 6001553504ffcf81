#include "planner/crowd/settled.hpp"

#include <algorithm>

#include "check/checker.hpp"
#include "planner/tactical/conflicts.hpp"
#include "scenario/movement.hpp"
#include "scenario/parts.hpp"

namespace pincer::crowd {

bool needsSettling(const Scenario& scenario) {
  const bool changes =
      hasPatrols(scenario) || !std::ranges::all_of(scenario.rules, isSteady, &Rule::conditions);
  return !doorCuesOf(scenario).empty() || (changes && !scenario.lastTick);
}

Scenario withMomentsAt(Scenario scenario, std::span<const int> moments) {
  for (Door& door : scenario.doors) {
    if (!door.until) continue;
    const std::int64_t last = moments[*door.until] + lengthOf(scenario, *door.until);
    door.until.reset();
    if (!door.period) {
      door.closed.push_back({0, Rational(last, scenario.rate)});
      continue;
    }
    // A window would repeat with the others, so each tick of the horizon at which it is closed gets its own.
    Door spelled{door.name, door.cell, {{0, Rational(last, scenario.rate)}}};
    for (auto tick = static_cast<int>(last + 1); tick <= scenario.lastTick.value(); ++tick) {
      if (closedAt(door, tick, scenario.rate)) {
        spelled.closed.push_back({{tick, scenario.rate}, Rational(tick, scenario.rate)});
      }
    }
    door = std::move(spelled);
  }
  return scenario;
}

void endSooner(const Scenario& scenario, std::span<const int> rules, Plan& plan) {
  int rest = 0;
  for (std::size_t unit = 0; unit < plan.paths.size(); ++unit) {
    if (!scenario.units[unit].loops) rest = std::max(rest, tactical::lastStepOf(plan.paths[unit]));
  }
  for (int more = 0; rest + more < plan.lastTick; more = 2 * more + 1) {
    Plan shorter = plan;
    shorter.lastTick = rest + more;
    for (Path& path : shorter.paths) path.resize(shorter.lastTick + 1);
    if (!keeps(scenario, shorter, rules)) continue;
    plan = std::move(shorter);
    return;
  }
}

}  // namespace pincer::crowd
