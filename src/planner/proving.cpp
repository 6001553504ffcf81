#include "planner/proving.hpp"

#include <algorithm>

#include "base/strand.hpp"
#include "planner/proofs/prover.hpp"
#include "planner/tactical/tidy.hpp"

namespace pincer {
namespace {

constexpr std::int64_t kWorkBetweenLooks = 200'000;
/// What is plain to see is mostly proved within this much work. After it, the planner gets a larger share.
constexpr std::int64_t kWorkForPlainProofs = 20'000'000;
/// That a scene is too large is worth saying soon, so the prover then gets no more than this.
constexpr std::int64_t kWorkWhenTooLarge = 200'000'000;

/// The planner's work that is due for the prover's.
std::int64_t owedFor(std::int64_t proving) {
  return proving + 3 * std::max<std::int64_t>(0, proving - kWorkForPlainProofs);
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
  headStart = planner.spent();

  std::optional<proofs::Prover> prover;
  if (!planner.settled()) prover.emplace(context, rules);
  std::int64_t proving = 0;
  while (!planner.settled() && prover->nextAllowance()) {
    const std::int64_t allowance = *prover->nextAllowance();
    co_await planner.runUntil(std::max(headStart + owedFor(proving), allowance));
    const bool tooLarge =
        planner.gaveUp() == Stopped::Cause::Size && proving + allowance > kWorkWhenTooLarge;
    if (planner.settled() || tooLarge) break;
    const std::int64_t before = budget.spent();
    try {
      const std::optional<proofs::Proof> proof = co_await prover->attempt();
      if (proof) co_return std::nullopt;
    } catch (const Stopped&) {
      // The planner is stopped too, unless it has a plan and is only tidying it.
      if (planner.done()) throw;
      break;
    }
    proving += budget.spent() - before;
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
