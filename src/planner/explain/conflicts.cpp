#include "planner/explain/conflicts.hpp"

#include <algorithm>
#include <set>

#include "planner/cores.hpp"
#include "scenario/parts.hpp"

namespace pincer::explaining {
namespace {

Pausable<Status> statusOfSubset(const Scenario& scenario, std::vector<int>& rules, Trials& trials) {
  rules = withoutOrphans(scenario, std::move(rules));
  const Scenario part = withRules(scenario, rules);
  const Status status = co_await trials.statusOf(part);
  if (status != Status::Infeasible || part.doors.empty()) co_return status;
  const Scenario cued = sceneOfConflict(scenario, rules);
  if (cued.rules.size() == part.rules.size()) co_return status;
  co_return co_await trials.statusOf(cued);
}

/// A conflict is given as lines, so it must not need fewer of those where `then` puts several rules on one.
Pausable<> shrinkByLines(const Scenario& scenario, std::vector<int>& rules, Trials& trials) {
  const auto linesOf = [&](const std::vector<int>& some) {
    std::set<int> lines;
    for (const int rule : some) lines.insert(scenario.rules[rule].line);
    return std::vector(lines.begin(), lines.end());
  };
  const SubsetTest test = [&](std::vector<int>& lines) -> Pausable<Status> {
    std::vector<int> some = rules;
    std::erase_if(some,
                  [&](int rule) { return !std::ranges::binary_search(lines, scenario.rules[rule].line); });
    const Status status = co_await statusOfSubset(scenario, some, trials);
    lines = linesOf(some);
    if (status == Status::Infeasible) rules = std::move(some);
    co_return status;
  };
  std::vector<int> lines = linesOf(rules);
  if (lines.size() < rules.size()) co_await shrink(lines, test);
}

}  // namespace

Scenario sceneOfConflict(const Scenario& scenario, const std::vector<int>& rules) {
  if (std::ranges::none_of(rules, [&](int rule) { return usesSight(scenario.rules[rule].conditions); })) {
    return withRules(scenario, rules);
  }
  Scenario cued = scenario;
  std::vector<int> kept = rules;
  for (const int cue : doorCuesOf(scenario)) {
    if (std::ranges::any_of(rules, [&](int rule) { return scenario.rules[rule].moment == cue; })) continue;
    kept.push_back(static_cast<int>(cued.rules.size()));
    cued.rules.push_back({.conditions = {Distance{}, Direction{}}, .moment = cue});
  }
  return withRules(cued, kept);
}

Pausable<bool> shrinkToConflict(const Scenario& scenario, std::vector<int>& rules, Trials& trials) {
  co_await shrinkByLines(scenario, rules, trials);
  const SubsetTest test = [&](std::vector<int>& some) { return statusOfSubset(scenario, some, trials); };
  co_return co_await shrink(rules, test);
}

Pausable<> shrinkToHardPart(const Scenario& scenario, std::vector<int>& rules, Trials& trials, bool& proved) {
  const SubsetTest test = [&](std::vector<int>& some) -> Pausable<Status> {
    const Status status = co_await statusOfSubset(scenario, some, trials);
    proved |= status == Status::Infeasible;
    // A proof is not traded for a smaller set without one.
    co_return status == Status::Unknown && !proved ? Status::Infeasible : status;
  };
  co_await shrink(rules, test);
}

}  // namespace pincer::explaining
