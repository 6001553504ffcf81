#include "planner/fallbacks.hpp"

#include "base/strand.hpp"
#include "planner/chapters.hpp"
#include "planner/crop.hpp"

namespace pincer {
namespace {

constexpr std::int64_t kWorkBeforeOtherPlanners = 10'000'000;
constexpr std::int64_t kWorkOfASecondOpinion = 10'000'000;

}  // namespace

Pausable<std::optional<Plan>> planWithFallbacks(tactical::Context& context, std::span<const int> rules,
                                                const std::vector<Path>& guesses, const Opinion& second) {
  Budget& budget = context.budget();
  std::optional<Plan> plan;
  std::optional<Plan> other;
  Strand tactical(budget, [&]() -> Pausable<> { plan = co_await planCropped(context, rules, guesses); });
  Strand chapters(budget, [&]() -> Pausable<> { other = co_await planInChapters(context, rules); });
  co_await tactical.runUntil(kWorkBeforeOtherPlanners);
  bool decided = false;
  if (second && !tactical.settled()) {
    co_await takeTurn(budget, kWorkOfASecondOpinion,
                      [&]() -> Pausable<> { decided = co_await second(other); });
  }
  while (!decided && !tactical.settled() && !chapters.done()) {
    co_await chapters.runUntil(chapters.spent() + kWorkBeforeOtherPlanners);
    decided = other.has_value();
    if (!decided) co_await tactical.runUntil(tactical.spent() + kWorkBeforeOtherPlanners / 2);
  }
  if (decided) co_return other;
  co_await tactical.runUntil(Budget::kUnlimited);
  tactical.rethrow();
  co_return plan;
}

}  // namespace pincer
