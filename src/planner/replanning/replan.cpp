#include "planner/replanning/replan.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "planner/crowd/improve.hpp"
#include "planner/crowd/settled.hpp"
#include "planner/improve.hpp"
#include "planner/replanning/detours.hpp"
#include "planner/replanning/fewest.hpp"
#include "planner/soft_rules.hpp"
#include "planner/tactical/conflicts.hpp"
#include "scenario/parts.hpp"

namespace pincer {
namespace replanning {
namespace {

class Replanner {
 public:
  Replanner(tactical::Context& context, const Precedent& earlier, Answer& answer)
      : context_(context),
        scenario_(context.scenario()),
        earlier_(earlier),
        draft_(earlier, scenario_),
        answer_(answer) {}

  Pausable<> run() {
    answer_.ownPlan = true;
    const std::vector<int> required = requiredRules(scenario_);
    const std::vector<int> wanted = rulesWanted();
    Status status = Status::Unknown;
    if (wanted != required) status = co_await keepMost(wanted, LastResort::None);
    if (status != Status::Solved) {
      status = co_await keepMost(required, LastResort::Afresh);
      answer_.status = status;
      if (status != Status::Solved) co_return;
      if (wanted != required) co_await addOptional(required, wanted);
    }
    answer_.keepsMost = answer_.keepsMost && wanted.size() == scenario_.rules.size();
    std::vector<bool> released(scenario_.units.size());
    if (!earlier_.approved) {
      const Differences differences(earlier_.scenario, scenario_, draft_);
      const std::vector<int> held = rulesHeldBy(scenario_, answer_.plan);
      co_await dropDetours(context_, earlier_, draft_, differences, held, answer_.plan);
      released = differences.released;
    }
    noteKept(released);
    co_await boundTheCost();
  }

 private:
  enum class LastResort : std::uint8_t { None, Afresh, PresentPlan };

  /// All but the optional rules that the earlier plan was approved without.
  [[nodiscard]] std::vector<int> rulesWanted() const {
    std::vector<int> all = allRulesOf(scenario_);
    if (earlier_.forgiven == 0) return all;
    const std::vector<int> held =
        rulesHeldBy(scenario_, laidOut(scenario_, {draft_.lastTick, draft_.paths, draft_.moments}));
    return std::ssize(all) - std::ssize(held) <= earlier_.forgiven ? held : all;
  }

  Pausable<Status> keepMost(const std::vector<int>& rules, LastResort resort) {
    Budget& budget = context_.budget();
    const std::int64_t before = budget.spent();
    FewestChanges search(context_, draft_, rules, earlier_.approved, answer_);
    Status status = co_await search.repair();
    // The verdict must not suffer, so planning afresh has the budget that it would have had.
    budget.setLimit(std::min(Budget::kUnlimited, budget.limit() + (budget.spent() - before)));
    if (status == Status::Unknown && resort == LastResort::Afresh) {
      const Guess none;
      FoundPlan found = co_await findPlan(context_, rules, none);
      status = found.plan ? Status::Solved : Status::Infeasible;
      if (found.plan) search.take(std::move(*found.plan));
    }
    if (status != Status::Solved && resort == LastResort::PresentPlan) {
      search.take(answer_.plan);
      status = Status::Solved;
    }
    if (status == Status::Solved) co_await search.lessen();
    co_return status;
  }

  /// More weight of optional rules is worth more changes.
  Pausable<> addOptional(const std::vector<int>& required, const std::vector<int>& wanted) {
    std::vector<int> optional;
    std::ranges::set_difference(wanted, required, std::back_inserter(optional));
    const Plan fewest = answer_.plan;
    const Guess none;
    answer_.keepsMost = co_await addSoftRules(context_, required, optional, none, answer_.plan);
    if (answer_.plan == fewest) co_return;
    const std::vector<int> held = rulesHeldBy(scenario_, answer_.plan);
    co_await keepMost(held, LastResort::PresentPlan);
  }

  void noteKept(const std::vector<bool>& released) {
    answer_.kept = pathsKept(scenario_, answer_.plan, draft_.paths);
    for (std::size_t unit = 0; unit < released.size(); ++unit) {
      if (released[unit]) answer_.kept[unit] = false;
    }
    for (const Rule& rule : scenario_.rules) {
      for (const int unit : rule.verb == Verb::Wander ? std::span(rule.subjects) : std::span<const int>()) {
        if (tactical::lastStepOf(answer_.plan.paths[unit]) == 0) answer_.kept[unit] = false;
      }
    }
  }

  /// A crowd's answer has a lower bound, however its plan came about.
  Pausable<> boundTheCost() {
    const std::vector<int> rules = requiredRules(scenario_);
    const crowd::Partition partition(scenario_, rules);
    if (!partition.suitsCrowd || crowd::needsSettling(scenario_)) co_return;
    co_await takeTurn(context_.budget(), kDefaultWork / 4, [&]() -> Pausable<> {
      crowd::Improver improver(context_, rules, partition, answer_.plan);
      co_await improver.measure();
      answer_.lowerBound = improver.lowerBound();
    });
  }

  tactical::Context& context_;
  const Scenario& scenario_;
  const Precedent& earlier_;
  Draft draft_;
  Answer& answer_;
};

}  // namespace
}  // namespace replanning

Pausable<> replan(tactical::Context& context, const Precedent& earlier, Answer& answer) {
  replanning::Replanner replanner(context, earlier, answer);
  co_await replanner.run();
}

std::vector<bool> pathsKeptFrom(const Precedent& earlier, const Scenario& scenario, const Plan& plan) {
  return replanning::pathsKept(scenario, plan, replanning::Draft(earlier, scenario).paths);
}

bool holdsPaths(const Scenario& scenario, const Answer& answer) {
  return !answer.kept.empty() && std::ranges::any_of(replanning::movableUnits(scenario),
                                                     [&](int unit) -> bool { return answer.kept[unit]; });
}

Pausable<> improveAroundKept(tactical::Context& context, std::span<const int> rules,
                             const CostListener& onCheaper, Answer& answer) {
  std::vector<int> free = replanning::movableUnits(context.scenario());
  std::erase_if(free, [&](int unit) -> bool { return answer.kept[unit]; });
  if (free.empty()) co_return;
  const Scenario held = replanning::holding(context.scenario(), answer.plan.paths, free);
  tactical::Context around(held, context.budget());
  Answer part{.status = Status::Solved, .plan = answer.plan, .report = checkPlan(held, answer.plan)};
  const std::int64_t costOfTheKept = answer.report.cost - part.report.cost;
  const CostListener listener = [&](std::int64_t cost, const std::function<Plan()>& makePlan) {
    if (onCheaper) onCheaper(cost + costOfTheKept, makePlan);
  };
  try {
    co_await improveAnswer(around, rules, listener, part);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): what it has gained stands.
  }
  answer.plan = std::move(part.plan);
}

void restoreKeptPaths(const Scenario& scenario, const Answer& first, Answer& improved) {
  if (first.kept.empty()) return;
  const std::vector<Path>& earlier = first.plan.paths;
  std::vector<int> units = replanning::movableUnits(scenario);
  std::erase_if(units, [&](int unit) {
    return !first.kept[unit] || replanning::keepsPath(scenario, improved.plan, unit, earlier[unit]) ||
           tactical::lastStepOf(improved.plan.paths[unit]) < tactical::lastStepOf(earlier[unit]);
  });
  const Plan given = improved.plan;
  replanning::putBack(scenario, rulesHeldBy(scenario, given), earlier, units, improved.plan);
  improved.report = checkPlan(scenario, improved.plan);
  improved.ownPlan |= improved.plan != given;
  improved.kept = replanning::pathsKept(scenario, improved.plan, earlier);
  for (std::size_t unit = 0; unit < earlier.size(); ++unit) {
    improved.kept[unit] = improved.kept[unit] && first.kept[unit];
  }
}

}  // namespace pincer
