#include "planner/replanning/detours.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "planner/crowd/settled.hpp"
#include "planner/replanning/holding.hpp"
#include "planner/tactical/conflicts.hpp"
#include "planner/tactical/lengths.hpp"
#include "scenario/parts.hpp"

namespace pincer::replanning {
namespace {

/// The units are known to have a plan, so they seldom need this much.
constexpr std::int64_t kWorkForAShortCut = kDefaultWork / 10;
/// No further set of units is tried after this much.
constexpr std::int64_t kWorkForAllShortCuts = 100'000'000;
constexpr std::size_t kMostOpeningsMeasured = 16;

/// Less is better. In a natural plan, nobody gains by coming to rest sooner.
std::pair<Rational, std::int64_t> burdenOf(const Scenario& scenario, const Plan& plan,
                                           std::span<const int> units) {
  std::int64_t rests = 0;
  std::int64_t steps = 0;
  for (const int unit : units) {
    const Path& path = plan.paths[unit];
    rests += scenario.style == Style::Quick ? tactical::lastStepOf(path) : 0;
    for (std::size_t tick = 1; tick < path.size(); ++tick) steps += path[tick] != path[tick - 1] ? 1 : 0;
  }
  return {Rational(rests, scenario.rate), steps};
}

class ShortCuts {
 public:
  ShortCuts(tactical::Context& context, const Precedent& earlier, const Draft& draft,
            std::span<const int> rules, Plan& plan)
      : budget_(context.budget()),
        scenario_(context.scenario()),
        earlier_(earlier),
        draft_(draft),
        rules_(rules),
        plan_(plan) {}

  /// Unless they are `released`, a gain that they could have had before the edit does not count.
  Pausable<> offer(const std::vector<int>& units, bool released) {
    const auto walksOn = [&](int unit) {
      return keepsPath(scenario_, plan_, unit, draft_.paths[unit]) &&
             tactical::lastStepOf(plan_.paths[unit]) > 0;
    };
    if (std::ranges::none_of(units, walksOn)) co_return;
    Attempt now = co_await planAround(budget_, allowance(), scenario_, rules_, plan_.paths, units);
    if (!now.plan || burdenOf(scenario_, *now.plan, units) >= burdenOf(scenario_, plan_, units)) co_return;
    if (!released) {
      if (co_await couldBefore(units, *now.plan)) co_return;
    }
    std::vector<int> noBetter;
    std::ranges::copy_if(units, std::back_inserter(noBetter), [&](const int& unit) {
      return burdenOf(scenario_, *now.plan, {&unit, 1}) >= burdenOf(scenario_, plan_, {&unit, 1});
    });
    putBack(scenario_, rules_, plan_.paths, noBetter, *now.plan);
    plan_ = std::move(*now.plan);
    budget_.spend(std::ssize(noBetter) * workToCheck(scenario_, plan_.lastTick));
  }

 private:
  [[nodiscard]] std::int64_t allowance() const {
    return std::min(kWorkForAShortCut, (budget_.limit() - budget_.spent()) / 4);
  }

  Pausable<bool> couldBefore(const std::vector<int>& units, const Plan& better) {
    const Scenario& before = earlier_.scenario;
    std::vector<int> origins;
    for (const int unit : units) {
      if (draft_.origins[unit] == kNobody) co_return true;
      origins.push_back(draft_.origins[unit]);
    }
    std::ranges::sort(origins);
    const Report report = checkPlan(before, earlier_.plan);
    if (!report.valid) co_return false;
    std::vector<int> rules = allRulesOf(before);
    std::erase_if(rules, [&](int rule) { return !report.rules[rule].held; });
    const Attempt then =
        co_await planAround(budget_, allowance(), before, rules, earlier_.plan.paths, origins);
    co_return then.plan&& burdenOf(before, *then.plan, origins) <= burdenOf(scenario_, better, units);
  }

  Budget& budget_;
  const Scenario& scenario_;
  const Precedent& earlier_;
  const Draft& draft_;
  std::span<const int> rules_;
  Plan& plan_;
};

/// How near the units come to what the edit has changed. It is 0 if that is a rule of theirs.
std::int64_t distanceFromTheEdit(const std::vector<int>& units, const Differences& differences,
                                 const Plan& plan) {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  const std::size_t stride = 1 + differences.openings.size() / kMostOpeningsMeasured;
  for (const int unit : units) {
    if (differences.concerned[unit]) return 0;
    for (std::size_t index = 0; index < differences.openings.size(); index += stride) {
      for (const Cell cell : plan.paths[unit]) {
        least = std::min<std::int64_t>(least, 1 + squaredDistance(cell, differences.openings[index]));
      }
    }
  }
  return least;
}

/// Without a horizon, a plan may have been as long as it is for a rule or a unit that is gone.
void dropIdleEnd(const tactical::Context& context, std::span<const int> rules, Plan& plan) {
  const Scenario& scenario = context.scenario();
  Plan shortest = laidOut(scenario, {tactical::shortestLength(context, rules), plan.paths, plan.moments});
  if (shortest.lastTick >= plan.lastTick) return;
  if (keeps(scenario, shortest, rules)) {
    plan = std::move(shortest);
  } else {
    crowd::endSooner(scenario, rules, plan);
  }
}

}  // namespace

Pausable<> dropDetours(tactical::Context& context, const Precedent& earlier, const Draft& draft,
                       const Differences& differences, std::span<const int> rules, Plan& plan) {
  const std::int64_t giveUpAt = context.budget().spent() + kWorkForAllShortCuts;
  ShortCuts shortCuts(context, earlier, draft, rules, plan);
  std::vector<int> released = movableUnits(context.scenario());
  std::erase_if(released, [&](int unit) { return !differences.released[unit]; });
  co_await shortCuts.offer(released, true);

  std::vector<std::pair<std::int64_t, std::vector<int>>> sets;
  for (std::vector<int>& tied : tiedSets(context.scenario(), rules)) {
    const std::int64_t distance = distanceFromTheEdit(tied, differences, plan);
    const bool affected = distance == 0 || !differences.openings.empty();
    if (affected && !std::ranges::includes(released, tied)) sets.emplace_back(distance, std::move(tied));
  }
  std::ranges::sort(sets);
  for (const auto& set : sets) {
    co_await shortCuts.offer(set.second, false);
    if (context.budget().spent() > giveUpAt) break;
  }
  const bool eased = !released.empty() || !differences.openings.empty() || earlier.scenario.lastTick;
  if (eased && !context.scenario().lastTick) dropIdleEnd(context, rules, plan);
}

}  // namespace pincer::replanning
