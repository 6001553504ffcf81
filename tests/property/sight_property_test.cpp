// The planners and the prover against the exhaustive search, with every word of sight, patrols and cues.
#include <gtest/gtest.h>

#include <map>

#include "grid/span_sets.hpp"
#include "grid/spans.hpp"
#include "planner/judging/usable.hpp"
#include "planner/planner.hpp"
#include "planner/sweeps/planner.hpp"
#include "scenario/validation/validate.hpp"
#include "scenario/writer.hpp"
#include "support/brute_force.hpp"
#include "support/exhaustive_search.hpp"
#include "support/hearing.hpp"
#include "support/last_tiers.hpp"
#include "support/random_watches.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

/// Calls `visit(scenario)` for so many seeded scenes of these sizes in turn.
template <typename Visit>
void forWatches(int count, const std::vector<WatchSize>& sizes, const Visit& visit) {
  for (int seed = 0; seed < seeds(count) && !testing::Test::HasFailure(); ++seed) {
    const std::string text = randomWatch(seed, sizes[seed % sizes.size()]);
    SCOPED_TRACE(text);
    visit(parsed(text));
  }
}

/// Returns whether it has decided.
bool expectSweepPlannerAgrees(const Scenario& scenario, bool solvable) {
  Budget budget;
  tactical::Context context(scenario, budget);
  const std::vector<int> rules = allRulesOf(scenario);
  std::optional<Plan> plan;
  const bool decided = sweeps::plan(context, rules, plan).get();
  EXPECT_TRUE(plan ? checkPlan(scenario, *plan).valid : !decided || !solvable);
  return decided;
}

void expectProofsAgree(const Scenario& scenario) {
  Hearing hearing(scenario);
  EXPECT_EQ(hearing.counted(), std::set<std::string>());
  EXPECT_TRUE(hearing.sweepEnds(1) && hearing.sweepEnds(2) && hearing.sweepEnds(3));
}

TEST(SightProperty, EveryPlannerAgreesWithTheExhaustiveSearch) {
  std::map<std::string, int> tally;
  forWatches(1200, {{4, 3, 1, 1, 4, 5}, {4, 4, 2, 1, 4, 4}, {5, 3, 2, 2, 3, 4}, {5, 4, 1, 2, 5, 6}},
             [&](const Scenario& scenario) {
               const bool solvable = planByExhaustiveSearch(scenario).has_value();
               ++tally[solvable ? "plans" : "proofs"];
               const Answer answer = planScenario(scenario);
               ASSERT_EQ(answer.status, solvable ? Status::Solved : Status::Infeasible) << answer.reason;
               expectLastTiersAgree(scenario, solvable);
               tally["swept"] += expectSweepPlannerAgrees(scenario, solvable) ? 1 : 0;
               if (solvable) expectProofsAgree(scenario);
               const Answer paper = planScenario(scenario, {.method = Method::Paper});
               EXPECT_NE(paper.status, solvable ? Status::Infeasible : Status::Solved);
               EXPECT_EQ(paper.reason.find("bug"), std::string::npos) << paper.reason;
             });
  EXPECT_GT(tally["plans"], seeds(200));
  EXPECT_GT(tally["proofs"], seeds(200));
  EXPECT_GT(tally["swept"], seeds(900));
}

TEST(SightProperty, WithoutAHorizonThePlannerStillDecides) {
  std::map<Status, int> tally;
  forWatches(500, {{4, 3, 1, 1, 4}, {4, 3, 2, 1, 3}, {5, 3, 1, 2, 3}}, [&](const Scenario& scenario) {
    const Answer answer = planScenario(scenario, {.work = 100'000'000});
    ++tally[answer.status];
    EXPECT_EQ(answer.reason.find("bug"), std::string::npos) << answer.reason;
    expectSweepPlannerAgrees(scenario, answer.status == Status::Solved);
    if (answer.status == Status::Solved) {
      expectProofsAgree(scenario);
    } else {
      EXPECT_FALSE(planByExhaustiveSearch(scenario, 9));
    }
  });
  EXPECT_GT(tally[Status::Solved], seeds(100));
  EXPECT_GT(tally[Status::Infeasible], seeds(100));
  EXPECT_LE(tally[Status::Unknown], seeds(5));
}

TEST(SightProperty, TheLowestCostIsThatOfBruteForce) {
  int improved = 0;
  forWatches(400, {{3, 3, 1, 1, 2, 3}, {4, 2, 2, 1, 2, 2}}, [&](const Scenario& scenario) {
    const std::optional<std::int64_t> lowest = lowestCostByBruteForce(scenario);
    if (!lowest) return;
    const Answer answer = improvePlan(scenario, planScenario(scenario), {});
    ASSERT_EQ(answer.optimal ? answer.report.cost : kNoPlan, *lowest) << answer.reason;
    improved += answer.report.cost > 0 ? 1 : 0;
  });
  EXPECT_GT(improved, seeds(20));
}

TEST(SightProperty, TheUsableCellsAreThoseThatSomeUnitCanBeSentTo) {
  int unusable = 0;
  forWatches(300, {{5, 3, 1, 1, 2, 6}, {4, 3, 2, 1, 2, 4}}, [&](const Scenario& scenario) {
    const Answer answer = planScenario(scenario);
    if (answer.status != Status::Solved) return;
    const Usable usable = usableCells(scenario, answer.plan);
    EXPECT_TRUE(usable.undecided.empty());
    std::string text = writeScenario(scenario) + "any of ";
    for (const Unit& unit : scenario.units) text += unit.scripted ? "" : unit.name + ' ';
    for (const Cell cell : cellsOf(spansOf(Box{{}, {scenario.map.width - 1, scenario.map.height - 1}}))) {
      const Status status =
          planScenario(parsed(text + ": reach " + std::to_string(cell.x) + ',' + std::to_string(cell.y)))
              .status;
      ASSERT_EQ(covers(usable.sure, cell), status == Status::Solved) << cell.x << ',' << cell.y;
      unusable += status == Status::Infeasible && scenario.map.walkable(cell) ? 1 : 0;
    }
  });
  EXPECT_GT(unusable, seeds(150));
}

TEST(SightProperty, TheWriterGivesTheSameSceneBack) {
  forWatches(300, {{6, 5, 2, 2, 4, 6}}, [](const Scenario& scenario) {
    const std::string text = writeScenario(scenario);
    const Scenario again = parsed(text);
    ASSERT_EQ(writeScenario(again), text);
    for (std::size_t rule = 0; rule < scenario.rules.size(); ++rule) {
      const auto fields = [](const Rule& of) {
        return std::tie(of.subjects, of.others, of.conditions, of.after, of.until, of.anyOf);
      };
      EXPECT_EQ(fields(again.rules[rule]), fields(scenario.rules[rule])) << rule;
    }
    EXPECT_TRUE(std::ranges::none_of(validate(scenario),
                                     [](const Diagnostic& one) { return one.severity == Severity::Error; }));
  });
}

}  // namespace
}  // namespace pincer::test
