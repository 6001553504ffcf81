#include <gtest/gtest.h>

#include "check/checker.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

/// Of the last rule.
RuleVerdict verdictOn(const std::string& text, const std::vector<std::string>& paths,
                      std::vector<int> moments = {}) {
  const Report report = checkPlan(parsed(text), planOf(paths, std::move(moments)));
  EXPECT_TRUE(report.faults.empty()) << report.faults[0].message;
  return report.rules.back();
}

TEST(CheckSight, ABrokenRuleSaysWhoSeesWhomAndDrawsTheLine) {
  const RuleVerdict verdict = verdictOn(openMap(4, 1) +
                                            "unit thief 0,0\nunit eye 3,0 cone 90 route look 90 wait 2 look "
                                            "270 wait 1 loop\nthief: hide from eye",
                                        {"0,0 0,0 0,0 0,0", "3,0 3,0 3,0 3,0"});
  EXPECT_EQ(verdict.reason, "eye sees thief");
  EXPECT_EQ(verdict.tick, 3);
  EXPECT_EQ(verdict.line, (SightLine{{3, 0}, {0, 0}, 1, 0, true}));
}

TEST(CheckSight, BrushConcealsAUnitFromAllButItsNeighboursAndNeverAPlace) {
  const std::string stage = mapOf("%..") + "unit a 0,0\nunit b 2,0\n";
  EXPECT_EQ(verdictOn(stage + "a: hide from b", {"0,0 0,0", "2,0 1,0"}).tick, 1);
  EXPECT_TRUE(verdictOn(stage + "a: watch b", {"0,0", "2,0"}).held);
  EXPECT_TRUE(verdictOn(stage + "b: watch 0,0", {"0,0", "2,0"}).held);
  EXPECT_FALSE(verdictOn(stage + "a, b: together seeing", {"0,0", "2,0"}).held);
  EXPECT_FALSE(verdictOn(stage + "a, b: avoid unseen", {"0,0", "2,0"}).held);
}

TEST(CheckSight, OnlyAFixedUnitHasACone) {
  const auto hidden = [](const std::string& speed) {
    return verdictOn(
               openMap(3, 1) + "unit a 0,0\nunit b 2,0 cone 90 facing 90 speed " + speed + "\na: hide from b",
               {"0,0", "2,0"})
        .held;
  };
  EXPECT_TRUE(hidden("0"));
  EXPECT_FALSE(hidden("1"));
}

TEST(CheckSight, APlannedUnitFacesItsLastStep) {
  const std::string text =
      openMap(4, 1) + "unit a 0,0\nunit b 2,0 facing 90\na: follow b within 9 side[135,225]";
  EXPECT_TRUE(verdictOn(text, {"0,0 0,0 0,0", "2,0 3,0 3,0"}).held);
  EXPECT_EQ(verdictOn(text, {"0,0 0,0 0,0", "2,0 3,0 2,0"}).tick, 2);
}

TEST(CheckSight, ALookShowsOnceSlowGroundIsSatOut) {
  const std::string text =
      mapOf(".3/..") + "unit a 1,1\nunit g 0,0 cone 10 route 1,0 look 180\na: hide from g";
  EXPECT_EQ(verdictOn(text, {"1,1 1,1 1,1 1,1 1,1", "0,0 1,0 1,0 1,0 1,0"}).tick, 4);
}

TEST(CheckSight, WalkGoesRoundWallsAndThroughShutDoors) {
  const std::string stage = mapOf(".#./...") + "door d 1,1 closed [0,inf]\nunit a 0,0\n";
  EXPECT_TRUE(verdictOn(stage + "a: monitor 2,0 walk[4,4]", {"0,0"}).held);
  EXPECT_EQ(verdictOn(stage + "a: monitor 2,0 walk[0,3]", {"0,0"}).reason,
            "a is more than 3 steps from cell 2,0");
  EXPECT_TRUE(verdictOn(stage + "a: monitor 1,0 walk[99,inf]", {"0,0"}).held);
}

TEST(CheckSight, ADoorIsShutAndOpaqueUpToTheLastTickOfItsMoment) {
  const std::string stage =
      openMap(3, 1) + "door d 1,0 closed until key\nunit a 0,0\na: reach 0,0 for 1 as key\n";
  EXPECT_EQ(verdictOn(stage + "a: hide from 2,0", {"0,0 0,0 0,0 0,0"}, {1}).tick, 3);
  EXPECT_TRUE(checkPlan(parsed(stage), planOf({"0,0 0,0 1,0"}, {0})).valid);
  EXPECT_EQ(checkPlan(parsed(stage), planOf({"0,0 1,0 0,0 0,0"}, {2})).faults.at(0).kind, Fault::Kind::Door);
}

TEST(CheckSight, UntilKeepsTheTicksBeforeItsMomentAndAfterCountsFromTheLaterEnd) {
  const std::string stage = openMap(4, 1) + "unit a 0,0\na: reach 1,0 as one\na: reach 2,0 as two\n";
  const auto holds = [&](const std::string& rule) {
    return verdictOn(stage + rule, {"0,0 1,0 2,0 3,0"}, {1, 2}).held;
  };
  EXPECT_TRUE(holds("a: avoid 2,0 until two"));
  EXPECT_FALSE(holds("a: reach 2,0 until two"));
  EXPECT_FALSE(holds("a: reach 0,0 within 1 for 2 until two"));
  EXPECT_TRUE(holds("a: stay 3,0 after two until one"));
  EXPECT_TRUE(holds("a: reach 3,0 time[1,1] after two, one"));
  EXPECT_FALSE(holds("a: reach 2,0 time[1,1] after one, two"));
}

TEST(CheckSight, AnyOfMayChangeHandsEveryTickButNotWithinAFor) {
  const std::string stage = openMap(3, 1) + "unit a 1,0\nunit b 2,0\n";
  const std::vector<std::string> paths{"1,0 0,0", "2,0 1,0"};
  EXPECT_TRUE(verdictOn(stage + "any of a, b: stay 1,0", paths).held);
  EXPECT_FALSE(verdictOn(stage + "any of a, b: reach 1,0 for 1", paths).held);
  EXPECT_TRUE(verdictOn(stage + "any of a, b: reach 0,0", paths).held);
}

TEST(CheckSight, AGroupIsMetAllAtOnceAndASubjectIsNotComparedWithItself) {
  const std::string stage = openMap(5, 1) + "unit a 1,0\nunit b 0,0\nunit c 4,0\ngroup all a b c\n";
  const std::vector<std::string> paths{"1,0 2,0 3,0", "0,0 0,0 0,0", "4,0 4,0 4,0"};
  EXPECT_FALSE(verdictOn(stage + "a: intercept all", paths).held);
  EXPECT_EQ(verdictOn(stage + "a: intercept all distance[2,2]", paths).tick, 1);
}

}  // namespace
}  // namespace pincer::test
