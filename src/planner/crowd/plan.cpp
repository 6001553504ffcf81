#include "planner/crowd/plan.hpp"

#include <algorithm>

#include "planner/crowd/bounds.hpp"
#include "planner/crowd/lacam.hpp"
#include "planner/crowd/leads.hpp"
#include "planner/crowd/march.hpp"
#include "planner/crowd/mend.hpp"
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
  const auto take = [&] {
    if (!crowd.inTime(routes)) return;
    plan = crowd.planOf(routes, crowd.lastTickOf(routes));
    if (!crowd.timeless && !crowd.passes(*plan, rules)) plan.reset();
  };
  const auto mendAndTake = [&] {
    if (mend(crowd, fields, random, routes, roomyLastTick(crowd, routes, latestRest, round))) take();
  };
  if (round == 0 && !guesses.empty()) {
    for (const Path& guess : guesses) routes.push_back(crowd.routeOf(guess));
    if (worthMending(crowd, routes))
      runWithin(world.budget(), world.budget().spent() + kWorkForGuesses, mendAndTake);
  }
  if (!plan) {
    std::optional<std::vector<Route>> found =
        crowd.timeless ? searchPositions(crowd, fields, random) : march(crowd, fields, random);
    if (!found) return {.refuted = true};
    routes = std::move(*found);
    take();
  }
  if (!plan) mendAndTake();
  return {std::move(plan), false, lowerBoundOf(casting, rests)};
}

}  // namespace pincer::crowd
