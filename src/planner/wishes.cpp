#include "planner/wishes.hpp"

#include <algorithm>

#include "planner/tactical/lengths.hpp"

namespace pincer {
namespace {

/// What an attempt to keep more optional rules may cost, beyond a multiple of the plan without any.
constexpr std::int64_t kWorkPerWish = 200'000'000;

}  // namespace

void addWishes(tactical::World& world, std::vector<int> kept, std::vector<int> wishes,
               const std::vector<Path>& guesses, Plan& plan) {
  const std::int64_t allowance = kWorkPerWish + 8 * world.budget().spent();
  const auto keepAlso = [&](std::span<const int> more) {
    std::vector<int> rules = kept;
    rules.insert(rules.end(), more.begin(), more.end());
    std::optional<Plan> better;
    try {
      runWithin(world.budget(), allowance, [&] { better = tactical::planForRules(world, rules, guesses); });
    } catch (const Stopped& stopped) {
      if (stopped.cause() == Stopped::Cause::Work || stopped.cause() == Stopped::Cause::Caller) throw;
    }
    if (!better) return false;
    plan = std::move(*better);
    kept = std::move(rules);
    return true;
  };
  std::ranges::stable_sort(wishes, std::greater(),
                           [&](int rule) { return world.scenario().rules[rule].weight; });
  // Halving the batches that fail finds the few rules that do not fit.
  for (std::vector<std::span<const int>> batches{wishes}; !batches.empty();) {
    const std::span<const int> batch = batches.back();
    batches.pop_back();
    if (keepAlso(batch) || batch.size() == 1) continue;
    batches.push_back(batch.subspan(batch.size() / 2));
    batches.push_back(batch.first(batch.size() / 2));
  }
}

}  // namespace pincer
