#include "planner/proving.hpp"

#include <algorithm>
#include <new>

#include "base/strand.hpp"
#include "planner/proofs/prover.hpp"
#include "planner/tactical/tidy.hpp"

namespace pincer {
namespace {

constexpr std::int64_t kWorkBetweenLooks = 200'000;
/// What is plain to see is mostly proved at a glance, which costs a scene with a plan little.
constexpr std::int64_t kGlance = 1'000'000;
constexpr std::int64_t kGlancePerCell = 100;
/// The planner has done this much, or its head start, before the prover does more than that.
constexpr std::int64_t kWorkBeforeProving = 30'000'000;
/// Then they share the work evenly, until the prover has had this much. After it, the planner gets four
/// fifths.
constexpr std::int64_t kEvenShare = 20'000'000;
/// That a scene is too large is worth saying soon, so the prover then gets no more than this.
constexpr std::int64_t kWorkWhenTooLarge = 200'000'000;

/// What the planner has done in all before the prover, which has done `proving`, goes on.
std::int64_t plannersDue(std::int64_t proving, std::int64_t headStart, const Map& map) {
  const std::int64_t beyond = proving - kGlance - kGlancePerCell * std::ssize(map.ground);
  if (beyond < 0) return 0;
  return std::max(headStart, kWorkBeforeProving) + beyond +
         3 * std::max<std::int64_t>(0, beyond - kEvenShare);
}

}  // namespace

Pausable<std::optional<Plan>> planOrProve(tactical::Context& context, std::span<const int> rules,
                                          std::int64_t headStart, const Planning& planning) {
  Budget& budget = context.budget();
  std::optional<Plan> plan;
  Strand planner(budget, [&]() -> Pausable<> { plan = co_await planning(); });
  context.effort().doubtful = false;
  while (!planner.done() && planner.spent() < headStart && !context.effort().doubtful) {
    co_await planner.runUntil(planner.spent() + kWorkBetweenLooks);
  }

  std::optional<proofs::Prover> prover;
  if (!planner.settled()) prover.emplace(context, rules);
  std::int64_t proving = 0;
  while (!planner.settled() && prover->nextAllowance()) {
    const std::int64_t allowance = *prover->nextAllowance();
    co_await planner.runUntil(std::max(plannersDue(proving, headStart, context.scenario().map), allowance));
    const bool tooLarge = planner.gaveUp() == Stopped::Cause::Size && proving + allowance > kWorkWhenTooLarge;
    if (planner.settled() || tooLarge) break;
    const std::int64_t before = budget.spent();
    const std::int64_t limit = budget.limit();
    try {
      const std::optional<proofs::Proof> proof = co_await prover->attempt();
      if (proof) co_return std::nullopt;
    } catch (const std::bad_alloc&) {
      // The planner may still have enough.
      budget.setLimit(limit);
      break;
    }
    proving += budget.spent() - before;
    co_await budget.pause();
  }
  if (!planner.settled() && prover->plan()) {
    co_await tactical::tidyPlan(context, rules, *prover->plan());
    co_return std::move(prover->plan());
  }
  co_await planner.runUntil(Budget::kUnlimited);
  planner.rethrow();
  co_return plan;
}

}  // namespace pincer
