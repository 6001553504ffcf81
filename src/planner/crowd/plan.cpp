#include "planner/crowd/plan.hpp"

#include <algorithm>

#include "check/checker.hpp"
#include "planner/crowd/bounds.hpp"
#include "planner/crowd/constrained_units.hpp"
#include "planner/crowd/lacam.hpp"
#include "planner/crowd/repair.hpp"
#include "planner/crowd/reservation_table.hpp"
#include "planner/crowd/rollout.hpp"
#include "planner/crowd/settled.hpp"
#include "planner/crowd/tidy.hpp"
#include "planner/tactical/lengths.hpp"
#include "scenario/limits.hpp"

namespace pincer::crowd {
namespace {

constexpr std::int64_t kWorkForGuesses = 50'000'000;

/// Whether few enough of the guesses fail for a repair to beat a fresh start.
bool worthRepairing(const Crowd& crowd, const std::vector<TilePath>& guesses) {
  const int lastTick = crowd.lastTickOf(guesses);
  int failing = 0;
  for (int unit = 0; unit < crowd.size(); ++unit) {
    const TilePath& guess = guesses[unit];
    const bool free = crowd.members[unit].free();
    failing += free && (guess.empty() || guess[0].vertex != crowd.members[unit].given[0].vertex ||
                        !crowd.homeOf(unit).contains(guess.back().vertex))
                   ? 1
                   : 0;
  }
  return failing <= 2 + crowd.size() / 10 && ReservationTable::fits(crowd, 2 * lastTick);
}

/// The last tick of the reservation table for a repair, with room for the units that have yet to be planned.
int roomyLastTick(const Crowd& crowd, const std::vector<TilePath>& paths, int latestRest, int round) {
  const Scenario& scenario = crowd.context.scenario();
  const int last = std::max(crowd.lastTickOf(paths), latestRest);
  const std::int64_t room = (last / 4 + std::int64_t{16} * scenario.rate) * (1 + round);
  return scenario.lastTick.value_or(static_cast<int>(std::min<std::int64_t>(last + room, limits::kLastTick)));
}

/// None unless the paths make a plan. A timeless crowd's are known to keep its rules.
std::optional<Plan> soundPlan(const Crowd& crowd, const std::vector<TilePath>& paths,
                              std::span<const int> rules) {
  if (!crowd.inTime(paths)) return std::nullopt;
  Plan plan = crowd.planOf(paths, crowd.lastTickOf(paths));
  if (!crowd.timeless && !keeps(crowd.context.scenario(), plan, rules)) return std::nullopt;
  return plan;
}

Pausable<CrowdResult> planAround(const Plan& constrained, tactical::Context& context,
                                 std::span<const int> rules, const Partition& partition,
                                 const std::vector<Path>& guesses, int round) {
  const Crowd crowd(context, rules, partition, constrained);
  TileFields fields = crowd.fields();
  const std::vector<int> rests = co_await earliestRests(crowd, fields);
  if (provedHopeless(crowd, partition, rests)) co_return CrowdResult{.refuted = true};
  const int latestRest = std::ranges::max(rests);
  if (latestRest == kNever) co_return CrowdResult{};

  Random random(static_cast<std::uint64_t>(context.scenario().seed) << 32 |
                static_cast<std::uint64_t>(round));
  std::vector<TilePath> paths;
  std::optional<Plan> plan;
  const auto repairAndTake = [&]() -> Pausable<> {
    const int lastTick = roomyLastTick(crowd, paths, latestRest, round);
    if (co_await repair(crowd, fields, random, paths, lastTick)) plan = soundPlan(crowd, paths, rules);
  };
  if (round == 0 && !guesses.empty()) {
    for (const Path& guess : guesses) paths.push_back(crowd.tilePathOf(guess));
    const std::int64_t allowance = context.budget().spent() + kWorkForGuesses;
    if (worthRepairing(crowd, paths)) co_await takeTurn(context.budget(), allowance, repairAndTake);
  }
  if (!plan) {
    std::optional<std::vector<TilePath>> found;
    if (crowd.timeless) {
      found = co_await searchPositions(crowd, fields, random);
    } else {
      found = co_await rollOut(crowd, fields, random);
    }
    if (!found) co_return CrowdResult{.refuted = true};
    paths = std::move(*found);
    plan = soundPlan(crowd, paths, rules);
  }
  if (!plan) co_await repairAndTake();
  if (plan && partition.small) {
    try {
      co_await tidy(crowd, fields, random, paths);
      if (std::optional<Plan> tidier = soundPlan(crowd, paths, rules)) plan = std::move(tidier);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): it is a plan all the same.
    }
  }
  co_return CrowdResult{std::move(plan), false, lowerBoundOf(partition, rests)};
}

/// Time for all to cross the map twice after the constrained units' plan, and longer in each round.
int trialHorizon(tactical::Context& context, std::span<const int> rules, const Plan& constrained, int round) {
  const std::int64_t across =
      std::int64_t{context.layout().width + context.layout().height} * context.scenario().rate;
  const int least = std::max(constrained.lastTick, tactical::shortestLength(context, rules));
  return static_cast<int>(
      std::min<std::int64_t>(least + (2 * across << std::min(round, 10)), limits::kLastTick));
}

/// The horizon and the moments are then guesses, so a failure proves nothing.
Pausable<CrowdResult> planSettled(Plan constrained, tactical::Context& context, std::span<const int> rules,
                                  const Partition& partition, const std::vector<Path>& guesses, int round) {
  const Scenario& scenario = context.scenario();
  Scenario stage = scenario;
  if (!scenario.lastTick) {
    stage.lastTick = trialHorizon(context, rules, constrained, round);
    tactical::Context bounded(stage, context.budget());
    std::optional<Plan> longer = co_await planConstrained(bounded, rules, partition, guesses, round);
    if (!longer) co_return CrowdResult{};
    constrained = std::move(*longer);
  }
  stage = withMomentsAt(std::move(stage), constrained.moments);
  tactical::Context settled(stage, context.budget());
  CrowdResult result = co_await planAround(constrained, settled, rules, partition, guesses, round);
  if (result.plan && !keeps(scenario, *result.plan, rules)) result.plan.reset();
  if (result.plan && !scenario.lastTick) endSooner(scenario, rules, *result.plan);
  co_return CrowdResult{std::move(result.plan)};
}

}  // namespace

Pausable<CrowdResult> attempt(tactical::Context& context, std::span<const int> rules,
                              const Partition& partition, const std::vector<Path>& guesses, int round) {
  const std::optional<Plan> constrained = co_await planConstrained(context, rules, partition, guesses, round);
  if (!constrained) co_return CrowdResult{.refuted = true};
  if (needsSettling(context.scenario())) {
    co_return co_await planSettled(*constrained, context, rules, partition, guesses, round);
  }
  co_return co_await planAround(*constrained, context, rules, partition, guesses, round);
}

}  // namespace pincer::crowd
