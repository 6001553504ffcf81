#include "planner/choice.hpp"

#include "planner/crowd/plan.hpp"
#include "planner/proving.hpp"

namespace pincer {
namespace {

constexpr std::int64_t kFirstTurn = 50'000'000;
/// On top of that for the crowd planner: many times what its distance fields and a smooth run take.
constexpr std::int64_t kWorkPerUnitAndCell = 40;
/// Each round's turns are twice as long as the last, up to this many times.
constexpr int kMostDoublings = 16;

constexpr std::int64_t kLeastHeadStartOfACrowd = 10'000'000;

std::int64_t workForSize(const Scenario& scenario) {
  return kWorkPerUnitAndCell * std::ssize(scenario.units) * std::ssize(scenario.map.ground);
}

/// The crowd planner is quick, but may miss a plan or a proof that the others would find.
Pausable<FoundPlan> takeTurns(tactical::Context& context, std::span<const int> rules,
                              const crowd::Partition& partition, const Guess& guess) {
  const std::int64_t forSize = workForSize(context.scenario());
  std::optional<FoundPlan> finding;
  const auto asTied = [&]() -> Pausable<> {
    std::optional<Plan> plan = co_await planTied(context, rules, guess);
    finding.emplace().plan = std::move(plan);
  };
  bool othersMayHelp = true;
  for (int round = 0; !finding; ++round) {
    const int doublings = std::min(round, kMostDoublings);
    const TurnEnd turn =
        co_await takeTurn(context.budget(), (kFirstTurn + forSize) << doublings, [&]() -> Pausable<> {
          crowd::CrowdResult attempt = co_await crowd::attempt(context, rules, partition, guess.paths, round);
          if (attempt.refuted) finding.emplace();
          if (attempt.plan) finding = {std::move(attempt.plan), attempt.lowerBound};
        });
    if (finding) break;
    context.effort().doubtful = true;
    if (turn == TurnEnd::Hopeless) {
      co_await asTied();
    } else if (othersMayHelp && round % 2 == 1) {
      // They begin afresh each time, so a few long turns waste less than many short ones.
      othersMayHelp =
          co_await takeTurn(context.budget(), kFirstTurn << doublings, asTied) != TurnEnd::Hopeless;
    }
  }
  co_return std::move(*finding);
}

}  // namespace

Pausable<FoundPlan> findPlan(tactical::Context& context, std::span<const int> rules, const Guess& guess) {
  const crowd::Partition partition(context.scenario(), rules);
  FoundPlan found;
  const Planning planning = [&]() -> Pausable<std::optional<Plan>> {
    if (!partition.suitsCrowd) co_return co_await planTied(context, rules, guess);
    found = co_await takeTurns(context, rules, partition, guess);
    co_return std::move(found.plan);
  };
  const std::int64_t headStart = partition.suitsCrowd
                                     ? kLeastHeadStartOfACrowd + workForSize(context.scenario())
                                     : headStartFor(context);
  std::optional<Plan> plan = co_await planOrProve(context, rules, headStart, planning);
  found.plan = std::move(plan);
  co_return found;
}

}  // namespace pincer
