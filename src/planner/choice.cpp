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
FoundPlan takeTurns(tactical::Context& context, std::span<const int> rules, const crowd::Partition& partition,
                    const std::vector<Path>& guesses) {
  const Scenario& scenario = context.scenario();
  const std::int64_t forSize =
      kWorkPerUnitAndCell * std::ssize(scenario.units) * std::ssize(scenario.map.ground);
  std::optional<FoundPlan> finding;
  bool tacticalMayHelp = true;
  for (int round = 0; !finding; ++round) {
    const int doublings = std::min(round, kMostDoublings);
    const TurnEnd turn = takeTurn(context.budget(), (kFirstTurn + forSize) << doublings, [&] {
      crowd::CrowdResult attempt = crowd::attempt(context, rules, partition, guesses, round);
      if (attempt.refuted) finding.emplace();
      if (attempt.plan) finding = {std::move(attempt.plan), attempt.lowerBound};
    });
    if (finding) break;
    if (turn == TurnEnd::Hopeless) return {tactical::planForRules(context, rules, guesses)};
    // It begins afresh each time, so a few long turns waste less than many short ones.
    if (!tacticalMayHelp || round % 2 == 0) continue;
    tacticalMayHelp = takeTurn(context.budget(), kFirstTurn << doublings, [&] {
                        finding = {tactical::planForRules(context, rules, guesses)};
                      }) != TurnEnd::Hopeless;
  }
  return std::move(*finding);
}

}  // namespace

FoundPlan findPlan(tactical::Context& context, std::span<const int> rules, const std::vector<Path>& guesses) {
  const crowd::Partition partition(context.scenario(), rules);
  if (partition.suitsCrowd) return takeTurns(context, rules, partition, guesses);
  return {tactical::planForRules(context, rules, guesses)};
}

}  // namespace pincer
