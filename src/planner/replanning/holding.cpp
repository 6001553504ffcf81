#include "planner/replanning/holding.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "planner/replanning/blame.hpp"
#include "scenario/parts.hpp"
#include "scenario/pins.hpp"

namespace pincer::replanning {
namespace {

/// No choice that is left to the planner bears on it, so the planner need not hear of it.
bool isSettled(const Scenario& held, const Rule& rule) {
  const bool setsLength = !held.lastTick && !rule.atEnd && rule.time != Range{};
  return !setsLength && restsOnPaths(held, rule) &&
         std::ranges::all_of(partiesTo(rule), [&](int unit) { return isFixed(held.units[unit]); });
}

}  // namespace

Scenario holding(const Scenario& scenario, const std::vector<Path>& paths, std::span<const int> free) {
  Scenario held = scenario;
  for (const int unit : movableUnits(scenario)) {
    if (!std::ranges::binary_search(free, unit)) pin(held, unit, paths[unit]);
  }
  return held;
}

Pausable<Attempt> attemptWithin(Budget& budget, std::int64_t allowance, const Scenario& scenario,
                                std::span<const int> rules, const Guess& guess) {
  Attempt attempt;
  co_await takeTurn(budget, allowance, [&]() -> Pausable<> {
    budget.spend(4 * std::ssize(scenario.map.ground));
    tactical::Context context(scenario, budget);
    FoundPlan found = co_await findPlan(context, rules, guess);
    attempt.refuted = !found.plan;
    attempt.plan = std::move(found.plan);
  });
  co_await budget.pause();
  co_return attempt;
}

Pausable<Attempt> planAround(Budget& budget, std::int64_t allowance, const Scenario& scenario,
                             std::span<const int> rules, const std::vector<Path>& paths,
                             std::span<const int> free) {
  const Scenario held = holding(scenario, paths, free);
  std::vector<int> open;
  std::ranges::copy_if(rules, std::back_inserter(open),
                       [&](int rule) { return !isSettled(held, held.rules[rule]); });
  const Guess none;
  Attempt attempt = co_await attemptWithin(budget, allowance, held, open, none);
  if (!attempt.plan) co_return attempt;
  budget.spend(workToCheck(scenario, attempt.plan->lastTick));
  if (!keeps(scenario, *attempt.plan, rules)) attempt.plan.reset();
  co_return attempt;
}

std::vector<int> movableUnits(const Scenario& scenario) {
  std::vector<int> units;
  for (int unit = 0; unit < std::ssize(scenario.units); ++unit) {
    if (!isFixed(scenario.units[unit])) units.push_back(unit);
  }
  return units;
}

std::vector<std::vector<int>> tiedSets(const Scenario& scenario, std::span<const int> rules) {
  const auto units = static_cast<int>(scenario.units.size());
  DisjointSets ties(units + static_cast<int>(scenario.moments.size()));
  for (const int index : rules) {
    const Rule& rule = scenario.rules[index];
    std::vector<int> tied = partiesTo(rule);
    std::erase_if(tied, [&](int unit) { return isFixed(scenario.units[unit]); });
    const bool shared =
        rule.pairwise() || rule.anyOf || !momentsOf(rule).empty() ||
        std::ranges::any_of(rule.others, [&](int unit) { return !isFixed(scenario.units[unit]); });
    for (const int moment : momentsOf(rule)) tied.push_back(units + moment);
    for (const int member : shared ? std::span(tied) : std::span<int>()) ties.unite(tied[0], member);
  }
  std::map<int, std::vector<int>> byLowest;
  for (const int unit : movableUnits(scenario)) byLowest[ties.find(unit)].push_back(unit);
  std::vector<std::vector<int>> sets;
  sets.reserve(byLowest.size());
  for (auto& [lowest, members] : byLowest) sets.push_back(std::move(members));
  return sets;
}

}  // namespace pincer::replanning
