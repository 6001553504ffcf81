#include "planner/crowd/plan.hpp"

#include <algorithm>

#include "planner/crowd/bounds.hpp"
#include "planner/crowd/lacam.hpp"
#include "planner/crowd/leads.hpp"
#include "planner/crowd/march.hpp"
#include "planner/crowd/mend.hpp"
#include "planner/crowd/tidy.hpp"
#include "planner/crowd/timetable.hpp"
#include "scenario/limits.hpp"

namespace pincer::crowd {
namespace {

constexpr std::int64_t kWorkForGuesses = 50'000'000;

/// Whether few enough of the guesses fail for mending to beat a fresh start.
bool worthMending(const Crowd& crowd, const std::vector<Route>& guesses) {
  const int lastTick = crowd.lastTickOf(guesses);
  int failing = 0;
  for (int unit = 0; unit < crowd.size(); ++unit) {
    const Route& guess = guesses[unit];
    const bool free = crowd.walkers[unit].free();
    failing += free && (guess.empty() || guess[0].spot != crowd.walkers[unit].given[0].spot ||
                        !crowd.homeOf(unit).contains(guess.back().spot))
                   ? 1
                   : 0;
  }
  return failing <= 2 + crowd.size() / 10 && Timetable::fits(crowd, 2 * lastTick);
}

/// The last tick of the timetable for mending, with room for the units that have yet to be routed.
int roomyLastTick(const Crowd& crowd, const std::vector<Route>& routes, int latestRest, int round) {
  const Scenario& scenario = crowd.world.scenario();
  const int last = std::max(crowd.lastTickOf(routes), latestRest);
  const std::int64_t room = (last / 4 + std::int64_t{16} * scenario.rate) * (1 + round);
  return scenario.lastTick.value_or(static_cast<int>(std::min<std::int64_t>(last + room, limits::kLastTick)));
}

/// None unless the routes make a plan. A timeless crowd's are known to keep its rules.
std::optional<Plan> soundPlan(const Crowd& crowd, const std::vector<Route>& routes,
                              std::span<const int> rules) {
  if (!crowd.inTime(routes)) return std::nullopt;
  Plan plan = crowd.planOf(routes, crowd.lastTickOf(routes));
  if (!crowd.timeless && !crowd.passes(plan, rules)) return std::nullopt;
  return plan;
}

}  // namespace

Attempt attempt(tactical::World& world, std::span<const int> rules, const Casting& casting,
                const std::vector<Path>& guesses, int round) {
  const std::optional<Plan> leads = planLeads(world, rules, casting, guesses, round);
  if (!leads) return {.refuted = true};
  const Crowd crowd(world, rules, casting, *leads);
  Fields fields(crowd);
  const std::vector<int> rests = earliestRests(crowd, fields);
  if (provedHopeless(crowd, casting, rests)) return {.refuted = true};
  const int latestRest = std::ranges::max(rests);
  if (latestRest == kNever) return {};

  Random random(round);
  std::vector<Route> routes;
  std::optional<Plan> plan;
  const auto mendAndTake = [&] {
    const int lastTick = roomyLastTick(crowd, routes, latestRest, round);
    if (mend(crowd, fields, random, routes, lastTick)) plan = soundPlan(crowd, routes, rules);
  };
  if (round == 0 && !guesses.empty()) {
    for (const Path& guess : guesses) routes.push_back(crowd.routeOf(guess));
    const std::int64_t allowance = world.budget().spent() + kWorkForGuesses;
    if (worthMending(crowd, routes)) takeTurn(world.budget(), allowance, mendAndTake);
  }
  if (!plan) {
    std::optional<std::vector<Route>> found =
        crowd.timeless ? searchPositions(crowd, fields, random) : march(crowd, fields, random);
    if (!found) return {.refuted = true};
    routes = std::move(*found);
    plan = soundPlan(crowd, routes, rules);
  }
  if (!plan) mendAndTake();
  if (plan && casting.small) {
    try {
      tidy(crowd, fields, random, routes);
      if (std::optional<Plan> tidier = soundPlan(crowd, routes, rules)) plan = std::move(tidier);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): it is a plan all the same.
    }
  }
  return {std::move(plan), false, lowerBoundOf(casting, rests)};
}

}  // namespace pincer::crowd
