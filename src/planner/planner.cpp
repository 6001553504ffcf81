#include "planner/planner.hpp"

#include <algorithm>
#include <chrono>
#include <new>

#include "planner/choice.hpp"
#include "planner/improve.hpp"
#include "planner/motion/polish.hpp"
#include "planner/paper/method.hpp"
#include "planner/replanning/replan.hpp"
#include "planner/soft_rules.hpp"
#include "scenario/parts.hpp"
#include "scenario/writer.hpp"

namespace pincer {
namespace {

constexpr std::int64_t kWorkBetweenPauses = 100'000;
constexpr std::int64_t kWorkForALatePolish = 40'000'000;

const char* reasonFor(Stopped::Cause cause) {
  switch (cause) {
    case Stopped::Cause::Work:
      return "The planner used up its budget before it found a plan or a proof that there is none.";
    case Stopped::Cause::Caller:
      return "The time ran out before the planner found a plan or a proof that there is none.";
    case Stopped::Cause::Size:
      return "The scene is more than the planner has memory for. Try earlier times, a smaller map or fewer "
             "units.";
    default:
      return "No plan turned up at any length tried, but that does not prove that there is none. Set a "
             "horizon for a firm answer.";
  }
}

Pausable<> findAnswer(tactical::Context& context, const std::optional<Precedent>& precedent, Answer& answer) {
  const Scenario& scenario = context.scenario();
  if (precedent && isWorthKeeping(*precedent, scenario)) {
    co_return co_await replan(context, *precedent, answer);
  }
  std::vector<int> required;
  std::vector<int> softRules;
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    (scenario.rules[rule].weight ? softRules : required).push_back(rule);
  }
  const Guess guess;
  FoundPlan found = co_await findPlan(context, required, guess);
  answer.status = found.plan ? Status::Solved : Status::Infeasible;
  if (!found.plan) co_return;
  answer.plan = std::move(*found.plan);
  answer.lowerBound = found.lowerBound;
  answer.keepsMost = softRules.empty();
  if (softRules.empty()) co_return;
  answer.keepsMost = co_await addSoftRules(context, required, softRules, guess, answer.plan);
}

Pausable<> lowerCost(tactical::Context& context, const CostListener& onCheaper, Answer& answer) {
  const std::vector<int> held = rulesHeldBy(context.scenario(), answer.plan);
  if (holdsPaths(context.scenario(), answer)) {
    co_return co_await improveAroundKept(context, held, onCheaper, answer);
  }
  answer.kept.clear();
  co_await improveAnswer(context, held, onCheaper, answer);
}

/// `effort` is the work that the plan took.
Pausable<> polishAnswer(tactical::Context& context, std::int64_t effort, Answer& answer) {
  const Scenario& scenario = context.scenario();
  const std::vector<int> held = rulesHeldBy(scenario, answer.plan);
  if (isDirected(scenario)) answer.lowerBound.reset();
  try {
    co_await motion::polish(context, held, answer.kept, effort, answer.plan);
  } catch (const Stopped& stopped) {
    if (stopped.outOfBudget()) throw;
  }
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

void noteStop(Stopped::Cause cause, const Scenario& scenario, tactical::Context* context, Answer& answer) {
  if (answer.status != Status::Unknown) return;
  answer.reason = reasonFor(cause);
  answer.budgetEnded = cause == Stopped::Cause::Work || cause == Stopped::Cause::Caller;
  if (context != nullptr && context->effort().longest > 0) {
    answer.tried =
        "The planner tried plans that last up to " + writeTime(scenario, context->effort().longest) + '.';
  }
}

/// Finds an answer, or improves one that is solved. Notes why, if it stays unknown.
Pausable<> runSearch(const Scenario& scenario, const PlanOptions& options, Budget& budget,
                     std::unique_ptr<tactical::Context>& context, Answer& answer, bool& polished) {
  try {
    context = std::make_unique<tactical::Context>(scenario, budget);
    if (answer.status == Status::Solved) {
      polished = answer.optimal || isDirected(scenario);
      if (polished) co_return;
      co_await lowerCost(*context, options.onCheaper, answer);
    } else if (options.method == Method::Paper) {
      planAsInThePaper(*context, answer);
    } else {
      co_await findAnswer(*context, options.precedent, answer);
    }
    if (answer.status == Status::Solved) co_await polishAnswer(*context, budget.spent(), answer);
    polished = true;
  } catch (const Stopped& stopped) {
    noteStop(stopped.cause(), scenario, context.get(), answer);
  } catch (const std::bad_alloc&) {
    noteStop(Stopped::Cause::Size, scenario, nullptr, answer);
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

PlanJob::PlanJob(const Scenario& scenario, PlanOptions options)
    : scenario_(scenario), options_(std::move(options)), budget_(options_.work, options_.keepGoing) {}

PlanJob::PlanJob(const Scenario& scenario, Answer solved, PlanOptions options)
    : PlanJob(scenario, std::move(options)) {
  answer_ = std::move(solved);
  improving_ = true;
}

PlanJob::~PlanJob() = default;

bool PlanJob::advance(std::int64_t work) {
  if (over()) return true;
  const auto began = std::chrono::steady_clock::now();
  budget_.endSliceAt(budget_.spent() + std::min(work, Budget::kUnlimited));
  if (search_) {
    budget_.resume();
  } else {
    search_.emplace(runSearch(scenario_, options_, budget_, context_, answer_, polished_));
  }
  if (!improving_) {
    answer_.solveMs +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  }
  if (!over()) return false;
  context_.reset();
  search_->get();
  return true;
}

Answer PlanJob::finished(Answer answer) const {
  if (!over()) noteStop(Stopped::Cause::Work, scenario_, context_.get(), answer);
  if (answer.status == Status::Solved && !polished_) {
    // The budget has ended with a plan in hand, as it always does when a plan is improved.
    Budget budget;
    tactical::Context context(scenario_, budget);
    polishAnswer(context, std::min(spent(), kWorkForALatePolish), answer).get();
  }
  // Browsers round their clocks, but planning is never free.
  answer.solveMs = std::max(0.01, answer.solveMs);
  if (options_.precedent && answer.status == Status::Solved) {
    answer.kept = pathsKeptFrom(*options_.precedent, scenario_, answer.plan);
  }
  return checked(scenario_, std::move(answer));
}

Pausable<Answer> planWithin(Budget& budget, std::int64_t work, const Scenario& scenario) {
  PlanJob job(scenario, {.work = work});
  for (std::int64_t paid = 0; !job.over(); paid = job.spent()) {
    job.advance(kWorkBetweenPauses);
    budget.spend(job.spent() - paid);
    co_await budget.pause();
  }
  co_return std::move(job).answer();
}

Answer planScenario(const Scenario& scenario, const PlanOptions& options) {
  PlanJob job(scenario, options);
  job.advance(Budget::kUnlimited);
  return std::move(job).answer();
}

Answer improvePlan(const Scenario& scenario, Answer answer, const PlanOptions& options) {
  if (answer.status != Status::Solved) return answer;
  PlanJob job(scenario, std::move(answer), options);
  job.advance(Budget::kUnlimited);
  return std::move(job).answer();
}

}  // namespace pincer
