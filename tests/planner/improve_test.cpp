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

TEST(Improve, LowersTheCostOfALargeSceneWithoutClaimingTheOptimum) {
  const Scenario scenario = parsed(fileText("tests/corpus/squad/005-u16.pincer"));
  const Answer first = planScenario(scenario);
  const Answer better = improvePlan(scenario, first, {.work = 200'000'000});
  ASSERT_EQ(better.status, Status::Solved);
  EXPECT_LT(better.report.cost, first.report.cost);
  EXPECT_FALSE(better.optimal);
}

TEST(Improve, ClaimsNothingWhileAnOptionalRuleIsBroken) {
  const Scenario scenario = parsed(fileText("tests/corpus/edges/optional-impossible.pincer"));
  EXPECT_FALSE(improvePlan(scenario, planScenario(scenario), {}).optimal);
}

}  // namespace
}  // namespace pincer::test
