#include "planner/choice.hpp"

#include "planner/crowd/plan.hpp"
#include "planner/tactical/lengths.hpp"

namespace pincer {
namespace {

constexpr std::int64_t kFirstTurn = 50'000'000;
/// On top of that for the crowd planner: many times what its distance fields and a smooth run take.
constexpr std::int64_t kWorkPerUnitAndCell = 40;
/// Each round's turns are twice as long as the last, up to this many times.
constexpr int kMostDoublings = 16;

/// The crowd planner is quick, but may miss a plan or a proof that the tactical planner would find.
Finding takeTurns(tactical::World& world, std::span<const int> rules, const crowd::Casting& casting,
                  const std::vector<Path>& guesses) {
  const Scenario& scenario = world.scenario();
  const std::int64_t forSize =
      kWorkPerUnitAndCell * std::ssize(scenario.units) * std::ssize(scenario.map.ground);
  std::optional<Finding> finding;
  bool tacticalMayHelp = true;
  for (int round = 0; !finding; ++round) {
    const int doublings = std::min(round, kMostDoublings);
    const Turn turn = takeTurn(world.budget(), (kFirstTurn + forSize) << doublings, [&] {
      crowd::Attempt attempt = crowd::attempt(world, rules, casting, guesses, round);
      if (attempt.refuted) finding.emplace();
      if (attempt.plan) finding = {std::move(attempt.plan), attempt.lowerBound};
    });
    if (finding) break;
    if (turn == Turn::Hopeless) return {tactical::planForRules(world, rules, guesses)};
    // It begins afresh each time, so a few long turns waste less than many short ones.
    if (!tacticalMayHelp || round % 2 == 0) continue;
    tacticalMayHelp = takeTurn(world.budget(), kFirstTurn << doublings, [&] {
                        finding = {tactical::planForRules(world, rules, guesses)};
                      }) != Turn::Hopeless;
  }
  return std::move(*finding);
}

}  // namespace

Finding findPlan(tactical::World& world, std::span<const int> rules, const std::vector<Path>& guesses) {
  const crowd::Casting casting(world.scenario(), rules);
  if (casting.suitsCrowd) return takeTurns(world, rules, casting, guesses);
  return {tactical::planForRules(world, rules, guesses)};
}

}  // namespace pincer
