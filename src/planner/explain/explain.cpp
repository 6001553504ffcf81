#include "planner/explain/explain.hpp"

#include <algorithm>
#include <chrono>
#include <new>

#include "planner/explain/fixes.hpp"
#include "planner/explain/reasons.hpp"
#include "scenario/parts.hpp"

namespace pincer {
namespace {

using explaining::Trials;

/// Rounds of shrinking, each with twice the work for a trial, while some stay unknown.
constexpr int kRounds = 3;

/// Of the fixes' plans that are legal in the scenario as it is, the one that breaks the fewest rules. Among
/// equals it is the gentlest fix's, which misses its rule by the least.
std::optional<Plan> closestOf(const Scenario& scenario, const std::vector<Fix>& fixes) {
  std::optional<Plan> closest;
  std::ptrdiff_t fewest = 0;
  for (const Fix& fix : fixes) {
    if (fix.document.scenario->rate != scenario.rate) continue;
    Plan plan = explaining::transplanted(fix.plan, *fix.document.scenario, scenario);
    const Report report = checkPlan(scenario, plan);
    if (!report.faults.empty()) continue;
    const std::ptrdiff_t broken =
        std::ranges::count_if(requiredRules(scenario), [&](int rule) { return !report.rules[rule].held; });
    if (closest && broken >= fewest) continue;
    closest = std::move(plan);
    fewest = broken;
  }
  return closest;
}

void findReason(const Scenario& scenario, Explanation& explanation, Trials& trials) {
  try {
    const std::optional<Reason> reason = explaining::reasonFor(scenario, explanation.conflict, trials);
    if (reason) explanation.reason = *reason;
    if (!reason) {
      explanation.reason.picture =
          explaining::anyParting(withRules(scenario, explanation.conflict), trials.budget());
    }
  } catch (const Stopped& stopped) {
    // A picture that would take too much memory is no cause to go without fixes.
    if (stopped.cause() != Stopped::Cause::Size) throw;
  }
}

}  // namespace

Explanation explain(const Document& document, const PlanOptions& options) {
  const auto elapsedMs = [began = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  };
  const Scenario& scenario = *document.scenario;
  Explanation explanation{requiredRules(scenario)};
  std::vector<std::pair<double, Fix>> ranked;
  Trials trials(options);
  try {
    for (int round = 0; round < kRounds && !explanation.minimal; ++round) {
      if (round > 0) trials.tryHarder();
      explanation.minimal = explaining::shrinkToConflict(scenario, explanation.conflict, trials);
    }
    explanation.reason = explaining::generalReason(explanation.conflict.size(), explanation.minimal);
    if (explanation.minimal) findReason(scenario, explanation, trials);
    explaining::findFixes(document, explanation.conflict, trials, [&](Fix fix, double size) {
      if (ranked.empty()) explanation.firstFixMs = elapsedMs();
      std::erase_if(ranked,
                    [&](const auto& other) { return other.second.kind == fix.kind && fix.kind != "drop"; });
      ranked.emplace_back(size, std::move(fix));
    });
    explanation.finished = true;
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): what was found stands, marked as unfinished.
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): likewise.
  }
  if (explanation.reason.text.empty()) {
    explanation.reason = explaining::generalReason(explanation.conflict.size(), false);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  for (auto& [size, fix] : ranked) explanation.fixes.push_back(std::move(fix));
  explanation.closest = closestOf(scenario, explanation.fixes);
  explanation.explainMs = elapsedMs();
  return explanation;
}

}  // namespace pincer
