#include "support/brute_force.hpp"

#include <algorithm>
#include <utility>

#include "check/checker.hpp"

namespace pincer::test {
namespace {

/// Every legal path of one unit, found by asking the checker about every step.
std::vector<Path> allPaths(const Scenario& scenario, const Unit& unit) {
  Scenario alone = scenario;
  alone.units = {unit};
  alone.rules.clear();
  alone.moments.clear();
  std::vector<Path> paths{{}};
  for (int tick = 0; tick <= scenario.lastTick.value_or(0); ++tick) {
    alone.lastTick = tick;
    std::vector<Path> longer;
    for (const Path& path : paths) {
      for (int step = 0; step < 9; ++step) {
        Plan plan{tick, {path}, {}};
        plan.paths[0].push_back((path.empty() ? unit.start : path.back()) + Cell{step % 3 - 1, step / 3 - 1});
        if (checkPlan(alone, plan).valid) longer.push_back(plan.paths[0]);
      }
    }
    paths = longer;
  }
  return paths;
}

}  // namespace

std::optional<std::int64_t> lowestCostByBruteForce(const Scenario& scenario) {
  Plan plan{scenario.lastTick.value_or(0), {}, std::vector<int>(scenario.moments.size())};
  std::vector<std::vector<Path>> options;
  std::size_t combinations = 1;
  for (const Unit& unit : scenario.units) {
    combinations *= options.emplace_back(allPaths(scenario, unit)).size();
  }
  for (std::size_t moment = 0; moment < plan.moments.size(); ++moment) combinations *= plan.lastTick + 1;
  if (combinations > 4000) return std::nullopt;
  std::int64_t lowest = kNoPlan;
  for (std::size_t combination = 0; combination < combinations; ++combination) {
    std::size_t digits = combination;
    const auto next = [&](std::size_t base) { return std::exchange(digits, digits / base) % base; };
    plan.paths.clear();
    for (const std::vector<Path>& paths : options) plan.paths.push_back(paths[next(paths.size())]);
    for (int& tick : plan.moments) tick = static_cast<int>(next(plan.lastTick + 1));
    if (const Report report = checkPlan(scenario, plan); report.valid) lowest = std::min(lowest, report.cost);
  }
  return lowest;
}

}  // namespace pincer::test
