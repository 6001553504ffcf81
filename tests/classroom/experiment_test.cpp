#include "classroom/experiment.hpp"

#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace pincer::classroom {
namespace {

TEST(Experiment, CaseBIsCaseAWithThreeInteractionRules) {
  const std::string caseA = trialText(7, 4, false);
  const std::string caseB = trialText(7, 4, true);
  EXPECT_TRUE(caseB.starts_with(caseA));
  const Scenario scenario = test::parsed(caseB);
  EXPECT_EQ(scenario.units.size(), 3);
  EXPECT_EQ(
      std::ranges::count_if(scenario.rules, [](const Rule& rule) { return rule.verb < Verb::Together; }), 6);
  EXPECT_EQ(std::ranges::count_if(scenario.rules, &Rule::terrain), 3);
  EXPECT_EQ(std::ranges::count_if(scenario.rules, &Rule::pairwise), 3);
  EXPECT_NE(trialText(8, 4, false), caseA);
}

TEST(Experiment, HighAndMediumBoundsHaveAPlanAndMostLowOnesNone) {
  constexpr int kTrials = 90;
  int refuted = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::string text = trialText(1, trial, true);
    const Status status = planScenario(test::parsed(text)).status;
    EXPECT_TRUE(trial % 3 == 2 || status == Status::Solved) << text;
    refuted += static_cast<int>(status == Status::Infeasible);
  }
  EXPECT_GT(refuted, kTrials / 3 * 2 / 3);
}

TEST(Experiment, ThePapersMethodDecidesNearlyAllAndAgreesWithPincer) {
  constexpr int kTrials = 30;
  int undecided = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Scenario scenario = test::parsed(trialText(7, trial, true));
    const Status status = measure(scenario, Method::Paper).answer.status;
    EXPECT_TRUE(status == Status::Unknown || status == planScenario(scenario).status) << trial;
    undecided += static_cast<int>(status == Status::Unknown);
  }
  EXPECT_LE(undecided, 1);
}

}  // namespace
}  // namespace pincer::classroom
