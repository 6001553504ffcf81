#include "service/request.hpp"

#include <algorithm>

#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "service/reply.hpp"
#include "service/sentences.hpp"

namespace pincer {

std::string planText(std::string_view text, const Exchange& earlier, PlanOptions options) {
  const Reading reading = readScenario(text);
  if (!reading.scenario) return errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
  const std::optional<Scenario> before =
      earlier.reply.empty() ? std::nullopt : readScenario(earlier.text).scenario;
  const Answer solved = before ? readReply(*before, earlier.reply) : Answer{};
  if (solved.status == Status::Solved) options.precedent.emplace(Precedent{*before, solved.plan});
  Answer answer = planScenario(*reading.scenario, options);
  // Whoever opens its link has only the usual budget.
  answer.ownPlan |= options.work > kDefaultWork;
  return replyOf(*reading.scenario, answer, reading.diagnostics);
}

std::string explainText(std::string_view text, const PlanOptions& options) {
  const Reading reading = readScenario(text);
  if (!reading.scenario) return errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
  const Explanation explanation = explain(documentOf(text, *reading.scenario), options);
  return answerJson(*reading.scenario, {Status::Infeasible}, reading.diagnostics, &explanation);
}

std::string improveText(const Exchange& solved, const PlanOptions& options) {
  const Reading reading = readScenario(solved.text);
  if (!reading.scenario) return errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
  const Scenario& scenario = *reading.scenario;
  Answer answer = improvePlan(scenario, readReply(scenario, solved.reply), options);
  if (answer.ownPlan) {
    // What the text alone leads to may be cheaper, or the very same, and it needs no room in a link.
    Answer fresh = improvePlan(scenario, planScenario(scenario, options), options);
    const auto sameRules = [&] {
      return std::ranges::equal(fresh.report.rules, answer.report.rules, {}, &RuleVerdict::held,
                                &RuleVerdict::held);
    };
    fresh.solveMs = answer.solveMs;
    if (fresh.status == Status::Solved &&
        (fresh.plan == answer.plan || (sameRules() && fresh.report.cost < answer.report.cost))) {
      answer = fresh;
    }
  }
  return replyOf(scenario, answer, reading.diagnostics);
}

std::string improveCrowdText(const Exchange& solved, PlanOptions options, bool usual,
                             const CostWatcher& watcher) {
  const Reading reading = readScenario(solved.text);
  if (!reading.scenario) return errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
  const Scenario& scenario = *reading.scenario;
  Answer first = readReply(scenario, solved.reply);
  const std::int64_t firstCost = first.report.cost;
  Answer passing{.status = Status::Solved,
                 .solveMs = first.solveMs,
                 .keepsMost = first.keepsMost,
                 .ownPlan = true,
                 .lowerBound = first.lowerBound};
  options.onCheaper = [&](std::int64_t cost, const std::function<Plan()>& makePlan) {
    if (!watcher.wantsPlanAt(cost)) return;
    passing.plan = makePlan();
    passing.report = checkPlan(scenario, passing.plan);
    if (passing.report.valid) watcher.takeReply(replyOf(scenario, passing, reading.diagnostics));
  };
  Answer answer = improvePlan(scenario, std::move(first), options);
  if (!usual && answer.report.cost >= firstCost && !answer.optimal) return solved.reply;
  answer.ownPlan |= !usual;
  return replyOf(scenario, answer, reading.diagnostics);
}

}  // namespace pincer
