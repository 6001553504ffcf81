#include "planner/improve.hpp"

#include "planner/crowd/improve.hpp"
#include "planner/crowd/settled.hpp"
#include "planner/tactical/improve.hpp"

namespace pincer {
namespace {

constexpr std::int64_t kLeastTurn = 50'000'000;

/// Returns when the gains have dried up, if it `yields`, and else only when no more are possible.
Pausable<> searchNeighbourhoods(crowd::Improver& improver, Budget& budget, bool yields,
                                const CostListener& onCheaper, Plan& plan) {
  const std::int64_t firstCost = improver.cost();
  const auto keep = [&] {
    if (improver.cost() < firstCost) plan = improver.plan();
  };
  const std::function<Plan()> makePlan = [&] { return improver.plan(); };
  std::int64_t gainedAt = budget.spent();
  try {
    while (improver.mayGain() && (!yields || budget.spent() < 2 * gainedAt + kLeastTurn)) {
      const std::int64_t before = improver.cost();
      co_await improver.step();
      co_await budget.pause();
      if (improver.cost() == before) continue;
      gainedAt = budget.spent();
      if (onCheaper) onCheaper(improver.cost(), makePlan);
    }
  } catch (const Stopped&) {
    keep();
    throw;
  }
  keep();
}

/// It keeps the plan's length and its moments, so it proves nothing.
Pausable<> improveSettled(tactical::Context& context, std::span<const int> rules,
                          const crowd::Partition& partition, const CostListener& onCheaper, Plan& plan) {
  Scenario stage = context.scenario();
  stage.lastTick = plan.lastTick;
  stage = crowd::withMomentsAt(std::move(stage), plan.moments);
  tactical::Context settled(stage, context.budget());
  crowd::Improver improver(settled, rules, partition, plan);
  co_await improver.measure();
  co_await searchNeighbourhoods(improver, context.budget(), false, onCheaper, plan);
}

}  // namespace

Pausable<> improveAnswer(tactical::Context& context, std::span<const int> rules,
                         const CostListener& onCheaper, Answer& answer) {
  const crowd::Partition partition(context.scenario(), rules);
  const auto tactically = [&]() -> Pausable<> {
    answer.optimal = co_await tactical::improvePlan(context, rules, answer.plan);
  };
  if (!partition.suitsCrowd) co_return co_await tactically();
  if (crowd::needsSettling(context.scenario())) {
    co_return co_await improveSettled(context, rules, partition, onCheaper, answer.plan);
  }
  Budget& budget = context.budget();
  // In a small crowd, the tactical planner may find what neighbourhoods miss, or prove that there is no more.
  for (bool small = partition.small; !answer.optimal;) {
    crowd::Improver improver(context, rules, partition, answer.plan);
    co_await improver.measure();
    answer.lowerBound = improver.lowerBound();
    co_await searchNeighbourhoods(improver, budget, small, onCheaper, answer.plan);
    if (!small || improver.cost() == improver.lowerBound()) co_return;
    small = co_await takeTurn(budget, improver.mayGain() ? budget.spent() : Budget::kUnlimited, tactically) ==
            TurnEnd::Unfinished;
  }
}

}  // namespace pincer
