#include "planner/planner.hpp"

#include <algorithm>
#include <chrono>
#include <new>

#include "base/words.hpp"
#include "planner/choice.hpp"
#include "planner/crowd/partition.hpp"
#include "planner/improve.hpp"
#include "planner/paper/method.hpp"
#include "planner/replan.hpp"
#include "planner/soft_rules.hpp"
#include "scenario/writer.hpp"

namespace pincer {
namespace {

const char* reasonFor(Stopped::Cause cause) {
  switch (cause) {
    case Stopped::Cause::Work:
      return "The planner used up its budget before it found a plan or a proof that there is none.";
    case Stopped::Cause::Caller:
      return "The time ran out before the planner found a plan or a proof that there is none.";
    case Stopped::Cause::Size:
      return "Cells times ticks times units is more than the planner has memory for.";
    default:
      return "No plan turned up at any length tried, but that does not prove that there is none. Set a "
             "horizon for a firm answer.";
  }
}

std::string accountOf(const Scenario& scenario, const tactical::Effort& effort) {
  std::vector<std::string> deeds{"drew " + counted(effort.redraws, "path")};
  if (!scenario.lastTick) {
    deeds.insert(deeds.begin(), "tried plans that last up to " + writeTime(scenario, effort.longest));
  }
  if (effort.splits > 0) deeds.push_back("split the search " + counted(effort.splits, "time"));
  if (effort.solverTurns > 0) deeds.push_back("gave a SAT solver " + counted(effort.solverTurns, "turn"));
  return "The planner " + listed(deeds) + '.';
}

void planTactically(tactical::Context& context, const std::optional<Precedent>& precedent, Answer& answer) {
  const Scenario& scenario = context.scenario();
  std::vector<int> required;
  std::vector<int> softRules;
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    (scenario.rules[rule].weight ? softRules : required).push_back(rule);
  }
  const tactical::Terms terms = precedent ? carryOver(*precedent, scenario) : tactical::Terms{};
  FoundPlan found;
  if (precedent && !crowd::Partition(scenario, required).suitsCrowd) {
    found.plan = planAroundFrozen(context, required, terms, precedent->plan.lastTick);
  }
  if (!found.plan) found = findPlan(context, required, terms.guesses);
  answer.status = found.plan ? Status::Solved : Status::Infeasible;
  if (!found.plan) return;
  answer.plan = std::move(*found.plan);
  answer.lowerBound = found.lowerBound;
  answer.ownPlan = precedent.has_value();
  answer.keepsMost =
      softRules.empty() || addSoftRules(context, required, std::move(softRules), terms.guesses, answer.plan);
}

void planAsInThePaper(tactical::Context& context, Answer& answer) {
  if (const auto feature = paper::unsupportedFeature(context.scenario())) {
    answer.reason = "The paper's method does not support " + *feature + ".";
    return;
  }
  paper::Result result = paper::plan(context, answer.stages.emplace());
  if (result.plan) {
    answer.status = Status::Solved;
    answer.plan = std::move(*result.plan);
    answer.ownPlan = true;
  } else if (result.proved) {
    answer.status = Status::Infeasible;
  } else {
    answer.reason = "The paper's method ran out of orders and planning nodes to try, which proves nothing.";
  }
}

/// Runs a search on the options' budget, and notes why if it leaves the answer unknown.
template <typename Search>
void runSearch(const Scenario& scenario, const PlanOptions& options, Answer& answer, const Search& search) {
  Budget budget(options.work, options.keepGoing);
  std::optional<tactical::Context> context;
  try {
    search(context.emplace(scenario, budget));
  } catch (const Stopped& stopped) {
    if (answer.status != Status::Unknown) return;
    answer.reason = reasonFor(stopped.cause());
    answer.budgetEnded = stopped.cause() == Stopped::Cause::Work || stopped.cause() == Stopped::Cause::Caller;
    if (context && context->effort().lengths > 0) answer.tried = accountOf(scenario, context->effort());
  } catch (const std::bad_alloc&) {
    if (answer.status == Status::Unknown) answer.reason = reasonFor(Stopped::Cause::Size);
  }
}

/// What is wrong with a plan that the checker refused.
std::string complaintOf(const Scenario& scenario, const Report& report) {
  if (!report.faults.empty()) return report.faults.front().message;
  for (std::size_t rule = 0; rule < report.rules.size(); ++rule) {
    if (!report.rules[rule].held && !scenario.rules[rule].weight) return report.rules[rule].reason + '.';
  }
  return {};
}

Answer checked(const Scenario& scenario, Answer answer) {
  if (answer.status != Status::Solved) return answer;
  answer.report = checkPlan(scenario, answer.plan);
  const bool keepsAll = std::ranges::all_of(answer.report.rules, &RuleVerdict::held);
  answer.optimal = (answer.optimal || answer.report.cost == answer.lowerBound.value_or(0)) && keepsAll;
  answer.keepsMost |= keepsAll;
  if (answer.report.valid) return answer;
  return {.reason = "The checker refused the planner's plan, which is a bug in Pincer: " +
                    complaintOf(scenario, answer.report),
          .solveMs = answer.solveMs};
}

}  // namespace

Answer planScenario(const Scenario& scenario, const PlanOptions& options) {
  const auto began = std::chrono::steady_clock::now();
  Answer answer;
  runSearch(scenario, options, answer, [&](tactical::Context& context) {
    options.method == Method::Paper ? planAsInThePaper(context, answer)
                                    : planTactically(context, options.precedent, answer);
  });
  // Browsers round their clocks, but planning is never free.
  answer.solveMs = std::max(
      0.01, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count());
  return checked(scenario, std::move(answer));
}

Answer improvePlan(const Scenario& scenario, Answer answer, const PlanOptions& options) {
  if (answer.status != Status::Solved || answer.optimal) return answer;
  std::vector<int> kept;
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    if (answer.report.rules[rule].held) kept.push_back(rule);
  }
  runSearch(scenario, options, answer,
            [&](tactical::Context& context) { improveAnswer(context, kept, options.onCheaper, answer); });
  return checked(scenario, std::move(answer));
}

}  // namespace pincer
