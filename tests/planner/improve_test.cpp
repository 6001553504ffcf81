#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace pincer::test {
namespace {

TEST(Improve, FindsAndProvesTheLowestCostWithoutAHorizon) {
  const Scenario scenario = parsed(fileText("tests/corpus/edges/swap-with-siding.pincer"));
  const Answer answer = improvePlan(scenario, planScenario(scenario), {});
  EXPECT_TRUE(answer.optimal);
  // a walks straight through in 4. b leaves the siding as a leaves its mouth, and has 3 more steps to go.
  EXPECT_EQ(answer.report.cost, 4 + 7);
}

TEST(Improve, LowersTheCostOfALargeScene) {
  const Scenario scenario = parsed(fileText("tests/corpus/squad/005-u16.pincer"));
  const Answer first = planScenario(scenario);
  const Answer better = improvePlan(scenario, first, {.work = 200'000'000});
  ASSERT_EQ(better.status, Status::Solved);
  EXPECT_LT(better.report.cost, first.report.cost);
  // So a smaller budget, which ends at a higher cost, has proved nothing.
  const Answer hasty = improvePlan(scenario, first, {.work = 1'000'000});
  EXPECT_TRUE(!hasty.optimal || hasty.report.cost <= better.report.cost);
}

TEST(Improve, FindsTheLowestCostWhileASoftRuleCannotBeKept) {
  const Scenario scenario = parsed(fileText("tests/corpus/edges/optional-impossible.pincer"));
  Answer late{.status = Status::Solved, .plan = planOf({"0,0 0,0 0,0 1,0"}), .keepsMost = true};
  late.report = checkPlan(scenario, late.plan);
  const Answer better = improvePlan(scenario, late, {});
  EXPECT_TRUE(better.keepsMost);
  EXPECT_EQ(better.report.cost, 1);
}

TEST(Improve, CallsAPlanOptimalOnlyIfNoOtherChoiceOfSoftRulesCostsLess) {
  // One of the two can be kept, and either keeps the most. The plan to improve has chosen the far one.
  const Scenario scenario = parsed(openMap(5, 1) +
                                   "horizon 4\nunit a 1,0\n"
                                   "a: reach 4,0 time end optional\na: reach 0,0 time end optional\n");
  Answer dawdling{.status = Status::Solved, .plan = planOf({"1,0 1,0 2,0 3,0 4,0"}), .keepsMost = true};
  dawdling.report = checkPlan(scenario, dawdling.plan);
  ASSERT_EQ(dawdling.report.cost, 4);

  const Answer better = improvePlan(scenario, dawdling, {});
  EXPECT_EQ(std::ranges::count(better.report.rules, true, &RuleVerdict::held), 1);
  EXPECT_LE(better.report.cost, 3);
  EXPECT_TRUE(!better.optimal || better.report.cost == 1) << better.report.cost;
}

}  // namespace
}  // namespace pincer::test
