#include <fmt/core.h>
#include <gtest/gtest.h>

#include "check/ground.hpp"
#include "support/performance.hpp"

namespace pincer::test {
namespace {

TEST(Staging, RunsTheGalleryAsPlanned) {
  for (const auto& file : plannedGallery()) expectToRunAsPlanned(fileText(file));
}

TEST(Staging, RunsTheCorpusAsPlanned) {
  for (const auto& [set, stride] : {std::pair("edges", 1), {"tiny", 2}, {"paper-a", 10}, {"squad", 20}}) {
    const auto files = scenarioFiles(std::filesystem::path("tests/corpus") / set);
    for (std::size_t file = 0; file < files.size(); file += stride) {
      expectToRunAsPlanned(fileText(files[file]));
    }
  }
}

TEST(Staging, RepairsOnceWhenADoorShuts) {
  const Performance live(twoWays() + "unit a 0,0\na: reach 8,0\nclose near at 3");
  EXPECT_EQ(live.said(Kind::Replan), Sentences{"The plan is repaired, because the door near is shut."});
  EXPECT_EQ(live.said(Kind::Fail), Sentences{});
  EXPECT_EQ(live.end(0), (Cell{8, 0}));
  EXPECT_EQ(live.trace().paths[0][2], (Cell{2, 0})) << "It must not foresee the order.";
}

TEST(Staging, ARepairKeepsToTheStyleAndGoesOnWandering) {
  const Performance live("style natural\nhorizon 40\n" + openMap(13, 8) +
                         "area yard rect 0,4 12,7\nunit a 0,0\nunit b 6,6\n"
                         "a: reach 12,0 time[36,36]\nb: wander yard\nwall 6,0 at 4");
  EXPECT_EQ(live.said(Kind::Replan).size(), 1U);
  EXPECT_NE(live.trace().paths[0][33], (Cell{12, 0}));
  EXPECT_EQ(live.trace().paths[0][36], (Cell{12, 0}));
  const Path& stroll = live.trace().paths[1];
  EXPECT_LT(std::count(stroll.begin() + 20, stroll.end(), stroll[20]), 15);
}

TEST(Staging, LeavesAPlanAloneThatAChangeDoesNotTouch) {
  const Performance live(twoWays() + "unit a 0,0\na: reach 8,0\nclose far at 2\nwall 1,0 at 4");
  EXPECT_EQ(live.said(Kind::Replan), Sentences{});
  EXPECT_EQ(live.trace().paths[0][8], (Cell{8, 0}));
}

TEST(Staging, GivesUpOneRuleAndKeepsTheRest) {
  const Performance live(twoWays() + "unit a 0,0\na: reach 8,0 time[0,9]\na: reach 0,2\nwall 6,0 at 3");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(0, "is lost, because a wall at 6,0 is in the way")});
  EXPECT_EQ(live.broken(), std::vector{0});
}

TEST(Staging, TakesARuleUpAgainWhenTheWayReopens) {
  const Performance live(twoWays() +
                         "unit a 0,0\na: reach 8,0 time[0,20]\nclose far\nclose near at 2\nopen near at 6");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(0, "is lost, because the door near is shut")});
  EXPECT_EQ(live.said(Kind::Replan).back(), live.about(0, "is taken up again"));
  EXPECT_TRUE(live.broken().empty());
}

TEST(Staging, GivesUpTheFewestRulesOfASceneWithoutAPlan) {
  const Performance live(
      openMap(9, 1) + "unit a 4,0\na: reach 0,0 time[0,5]\na: reach 7,0 time[0,5]\na: reach 8,0 time[0,5]");
  EXPECT_EQ(live.said(Kind::Fail),
            Sentences{live.about(0, "is lost, because the scene leaves no room for it")});
  EXPECT_EQ(live.broken(), std::vector{0});
}

TEST(Staging, DropsAnOptionalRuleBeforeARequiredOne) {
  const Performance live(twoWays() + "unit a 0,0\na: avoid 2,2 optional\na: reach 8,0\nclose near at 2");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(0, "is lost, because the door near is shut")});
  EXPECT_EQ(live.broken(), std::vector{0});
}

TEST(Staging, KeepsBeatsAndSlowGroundThroughARepair) {
  for (int sixth = 2; sixth < 14; ++sixth) {
    const Performance live(
        mapOf(".4......./.3......./.5.......") +
        fmt::format("moves 8\nunit a 0,0 speed 3\nunit b 0,2 speed 2\na: reach 8,0\nb: reach 8,2\n"
                    "wall 7,0 7,2 at {}/6",
                    sixth));
    EXPECT_EQ(live.said(Kind::Replan).size(), 1) << sixth;
    EXPECT_TRUE(live.broken().empty()) << sixth;
  }
}

TEST(Staging, KnowsADoorsOwnWindowsInARepair) {
  for (int time = 1; time < 12; ++time) {
    const Performance live(mapOf("............../.############./..............") +
                           fmt::format("door gate 3,2 closed [1/2,4] every 11/2\nunit a 0,0\na: reach 13,0\n"
                                       "wall 12,0 at {}",
                                       time + 1));
    EXPECT_EQ(live.said(Kind::Replan).size(), 1) << time;
    EXPECT_TRUE(live.broken().empty()) << time;
  }
}

TEST(Staging, FinishesAStretchThatIsUnderWay) {
  const std::string stage = twoWays() + "unit a 0,0\nclose near at 4\n";
  const Performance plain(stage + "a: reach 2,0 for 4 time[0,6]\na: reach 8,0");
  EXPECT_TRUE(plain.broken().empty());
  const Performance story(stage + "a: reach 2,0 for 4 as rest\na: reach 8,0 time[0,14] after rest");
  EXPECT_TRUE(story.broken().empty());
  EXPECT_EQ(story.trace().moments, std::vector{2});
}

TEST(Staging, LosesWhatWaitsForAMomentThatIsLost) {
  const Performance live(twoWays() +
                         "unit a 0,0\na: reach 8,0 as loot\na: reach 0,2 after loot\nwall 8,0 at 3");
  EXPECT_EQ(live.said(Kind::Fail),
            (Sentences{live.about(0, "is lost, because a wall at 8,0 is in the way"),
                       live.about(1, "is lost, because it waits for a moment that does not come")}));
}

TEST(Staging, WalksOutOfAWallOrADoorThatClosesOnIt) {
  for (const char* order : {"wall 4,0 at 5", "door gate 4,0\nclose gate at 5"}) {
    const Performance live(openMap(9, 2) + "unit a 0,0\na: reach 8,0\nwall 6,0 at 5\n" + order);
    EXPECT_EQ(live.said(Kind::Fail), Sentences{}) << order;
    EXPECT_EQ(live.end(0), (Cell{8, 0})) << order;
  }
}

TEST(Staging, GoesRoundAUnitThatStepsInTheWay) {
  const Performance live(openMap(9, 3) +
                         "unit a 0,0\nunit b 5,1\na: reach 8,0\nb: steer north at 2\nb: hold at 3");
  EXPECT_EQ(live.said(Kind::Replan), Sentences{"The plan is repaired, because b is in the way at 5,0."});
  EXPECT_TRUE(live.broken().empty());
}

TEST(Staging, MovesIdleUnitsAsideAsThePlanDoes) {
  const Performance live(mapOf("......./###.###") + "unit a 0,0 speed 2\nunit b 5,0\na: reach 6,0 time[0,5]");
  EXPECT_TRUE(live.broken().empty());
}

TEST(Staging, GivesUpOnAWalkerThatCannotMakeWay) {
  const Performance live(openMap(5, 1) + "unit a 0,0\nunit b 4,0\nb: stop\na: reach 4,0");
  EXPECT_EQ(live.said(Kind::Fail),
            Sentences{live.about(0, "cannot be kept as the others stand, because b is in the way at 4,0")});
  EXPECT_LT(live.trace().lastTick, 20);
}

TEST(Staging, TriesAgainWhenAUnitStopsHoldingItsPosition) {
  const Performance live(mapOf("...../##.##") +
                         "unit a 0,0\nunit b 2,0\na: reach 4,0\nb: hold\nb: stop at 6");
  EXPECT_EQ(live.said(Kind::Fail).size(), 1);
  EXPECT_TRUE(live.broken().empty());
}

TEST(Staging, GoesOnWithoutAMemberThatIsTakenAway) {
  const Performance live(openMap(9, 3) +
                         "unit a 0,0\nunit b 0,2\na, b: reach 8,1 distance[0,1]\nb: hold at 3");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(0, "is lost, because b has left the plan")});
  EXPECT_EQ(live.end(0), (Cell{8, 0}));
}

TEST(Staging, WaitsWithAScriptedUnitThatIsHeldUp) {
  const Performance live(mapOf("............/............") +
                         "door gate 5,0\nunit cart 1,0 route 11,0\nunit a 0,1\na: follow cart distance[1,2]\n"
                         "close gate at 3\nopen gate at 9");
  EXPECT_EQ(live.said(Kind::Fail), Sentences{});
  EXPECT_EQ(live.end(0), (Cell{11, 0}));
}

TEST(Staging, StopsCountingOnARouteThatIsBlockedForGood) {
  const Performance live(openMap(5, 1) + "unit cart 0,0 route 4,0\nunit b 4,0\nb: stop\ncart: reach 4,0");
  EXPECT_EQ(live.said(Kind::Fail).size(), 1);
  EXPECT_LT(live.trace().lastTick, 20);
}

TEST(Staging, FollowsASteeredUnitWithoutFuss) {
  const Performance live(
      openMap(30, 14) +
      "unit hare 4,2 speed 2\nunit guard 2,2 speed 3\nguard: follow hare distance[1,4]\n"
      "hare: steer east\nhare: steer south at 10\nhare: steer west at 15\nhare: stop at 25");
  EXPECT_TRUE(live.broken().empty());
  EXPECT_EQ(live.said(Kind::Fail), Sentences{});
  EXPECT_EQ(live.said(Kind::Replan).size(), 1);
}

TEST(Staging, CatchesUpAfterARuleIsBrokenAndSaysSoOnce) {
  const Performance live(openMap(30, 3) +
                         "unit hare 2,1 speed 3\nunit guard 0,1\nguard: follow hare distance[1,3]\n"
                         "hare: steer east\nhare: stop at 8");
  EXPECT_EQ(live.said(Kind::Fail).size(), 1);
  EXPECT_LE(squaredDistance(live.end(0), live.end(1)), 9);
}

TEST(Staging, ShowsWhereThePlannedUnitsAreGoing) {
  Performance live(twoWays() + "unit a 0,0\na: reach 3,0");
  const live::Overlay overlay = live.run().worldAt(1).overlay();
  EXPECT_EQ(overlay.activities[0], live::Activity::Moving);
  ASSERT_EQ(overlay.lines.size(), 1);
  EXPECT_EQ(overlay.lines[0].cells, pathOf("1,0 2,0 3,0"));
  EXPECT_EQ(live.run().world().overlay().activities[0], live::Activity::Arrived);
}

TEST(Staging, TheChangeOfPlanIsRepairedAndThenCostsOneRule) {
  Performance live(fileText("scenarios/live/change-of-plan.pincer"));
  EXPECT_EQ(live.said(Kind::Replan), (Sentences{"The plan is repaired, because the door Front is shut.",
                                                "The plan is repaired, because the door Study is shut."}));
  EXPECT_EQ(live.said(Kind::Fail), Sentences{live.about(1, "is lost, because the door Study is shut")});
  EXPECT_EQ(live.broken(), std::vector{1});
  for (int tick = live.trace().lastTick; tick >= 0; tick -= 7) {
    EXPECT_EQ(live.run().worldAt(tick).board().cell(0), live.trace().paths[0][tick]);
  }
}

}  // namespace
}  // namespace pincer::test
