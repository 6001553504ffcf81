#include <gmock/gmock.h>

#include "live/replanning/door_beliefs.hpp"
#include "support/live_scene.hpp"
#include "support/performance.hpp"

namespace pincer::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(LiveGround, WalkersCrossBrushAndGoRoundWater) {
  const LiveScene scene(mapOf(".~./.%.") + "unit a 0,0\na: go 2,0");
  EXPECT_EQ(scene.tickAt("a", {1, 1}), 2);
  EXPECT_EQ(scene.tickAt("a", {2, 0}), 4);
  EXPECT_THAT(LiveScene(mapOf("..~") + "unit a 0,0\na: steer east").story(),
              HasSubstr("water is in the way"));
  EXPECT_THAT(LiveScene(mapOf("..~") + "unit a 0,0\na: go 2,0").story(), HasSubstr("in the water"));
}

TEST(LiveGround, OrdersChangeWhatCanBeSeen) {
  const std::string units = "horizon 5\nunit guard2 0,0 speed 0\nunit thief 4,0\nthief: hide from guard2\n";
  const Performance cleared(mapOf(".%...") + units + "floor 1,0 at 3");
  EXPECT_THAT(cleared.said(Kind::Fail),
              Contains(cleared.about(0, "is broken, because guard2 sees thief at 4,0")));
  const Performance walled(mapOf(".~...") + units + "wall 1,0");
  EXPECT_THAT(walled.broken(), IsEmpty());
  EXPECT_THAT(walled.said(Kind::Fail), IsEmpty());
}

TEST(LiveGround, ADoorIsSeenAlongTheSameLineFromEitherEnd) {
  const std::string map = mapOf(".....#./..%..../....~../.#.....");
  const Scenario stage = parsed(map);
  int hidden = 0;
  for (int one = 0; one < std::ssize(stage.map.ground); ++one) {
    for (int other = 0; other < std::ssize(stage.map.ground); ++other) {
      const Cell from{one % stage.map.width, one / stage.map.width};
      const Cell to{other % stage.map.width, other / stage.map.width};
      if (!stage.map.walkable(from) || !stage.map.walkable(to)) continue;
      Scenario scenario = stage;
      scenario.units = {{"a", from}};
      scenario.doors = {{"d", to}};
      Options options;
      options.set(Option::Sight, 20);
      const bool seen =
          live::DoorBeliefs::sees(live::Board(scenario), 0, 0, live::NavigationOptions(options));
      EXPECT_EQ(seen, lineIsClear(to, from, Opacity{stage.map, {}}));
      hidden += seen ? 0 : 1;
    }
  }
  EXPECT_GT(hidden, 0);
}

TEST(LivePatrols, LoopAndLookAlsoWhenHeldUp) {
  const LiveScene scene(
      mapOf("....") +
          "door d 2,0\nunit g 0,0 route 1,0 look 0 3,0 look 180 wait 1 loop\nclose d\nopen d at 4",
      10);
  EXPECT_FALSE(scene.settled());
  EXPECT_EQ(scene.path("g"), pathOf("0,0 1,0 1,0 1,0 2,0 3,0 3,0 2,0 1,0 0,0 1,0"));
  EXPECT_THAT(scene.run().facings(0), ElementsAre(90, 90, 0, 0, 90, 90, 180, 270, 270, 270, 90));
}

/// The camera watches the only way east for four ticks of every eight.
std::string underACamera() {
  return mapOf("......./###.###") +
         "door d 1,0\nunit thief 0,0\nunit camera 3,1 cone 100 route look 0 wait 4 look 180 wait 4 loop\n"
         "thief: hide from camera\nthief: reach 6,0\n";
}

TEST(LivePatrols, WithoutAHorizonTheRunEndsWithThePlan) {
  const Performance live(underACamera());
  EXPECT_EQ(live.trace().lastTick, planScenario(live.scenario()).plan.lastTick);
  EXPECT_THAT(live.broken(), IsEmpty());
}

TEST(LivePatrols, OneThatIsStoppedForGoodDoesNotDrawOutThePlan) {
  expectToRunAsPlanned(mapOf("....../......") +
                       "unit post 0,0 route 1,0\nunit guard 2,0 sight 1 route 5,0 0,0 loop\n"
                       "unit thief 3,1\nthief: reach 2,1\nthief: hide from guard time[1,inf]");
}

TEST(LivePatrols, ARepairWaitsForALaterLap) {
  const Performance live(underACamera() + "close d at 1\nopen d at 7");
  EXPECT_THAT(live.broken(), IsEmpty());
  EXPECT_EQ(live.end(0), (Cell{6, 0}));
  EXPECT_GT(live.trace().lastTick, 13);
}

TEST(LivePatrols, ThePlanGoesOnHidingWhileOthersKeepTheRunGoing) {
  const Performance live(mapOf("...../.###./...../#####/.....") +
                         "unit thief 4,2\nunit guard 0,0 sight 1 route 4,0 4,2 0,2 loop\nunit cart 0,4\n"
                         "thief: hide from guard\ncart: go 4,4 at 20");
  EXPECT_GE(live.trace().lastTick, 23);
  EXPECT_THAT(live.broken(), IsEmpty());
  EXPECT_TRUE(live.wasRepaired());
}

std::string vault() {
  return mapOf("......") +
         "door vault 4,0 closed until unlock\nunit thief 2,0\nthief: reach 0,0 for 1 as unlock\n";
}

TEST(LiveCues, ADoorOpensAfterItsMoment) {
  Performance live(vault() + "unit cart 3,0\ncart: go 5,0 blocked wait");
  EXPECT_EQ(live.trace().moments, std::vector{2});
  EXPECT_EQ(live.trace().paths[1][3], (Cell{3, 0}));
  EXPECT_EQ(live.end(1), (Cell{5, 0}));
  EXPECT_TRUE(live.run().worldAt(3).board().shut(0));
  EXPECT_FALSE(live.run().worldAt(4).board().shut(0));
}

TEST(LiveCues, ADoorStaysShutIfItsMomentIsLost) {
  Performance live(vault() + "thief: reach 5,0\nwall 0,0 at 2");
  EXPECT_THAT(live.broken(), ElementsAre(0, 1));
  EXPECT_TRUE(live.run().world().board().shut(0));
}

TEST(LiveCues, ADoorNeedsEveryRuleOfItsMoment) {
  Performance live(vault() + "unit mate 5,0\nmate: reach 3,0 as unlock");
  EXPECT_TRUE(live.run().world().board().shut(0));
  EXPECT_THAT(live.broken(), Contains(1));
}

TEST(LiveCues, AUnitUnderOrdersCanBringAMomentAbout) {
  const Performance live(vault() + "thief: reach 5,0\nthief: steer west\nthief: go 5,0 blocked wait at 6");
  EXPECT_EQ(live.end(0), (Cell{5, 0}));
  EXPECT_THAT(live.broken(), IsEmpty());
}

TEST(LiveCues, ARepairPullsTheLeverThatALaterLineNames) {
  const Performance live(mapOf("......./.#####./.......") +
                         "door front 3,0\ndoor back 3,2 closed until lever\nunit a 0,0\na: reach 6,0\n"
                         "a: reach 2,0 time[0,3]\na: reach 1,2 as lever\nwall 2,0 at 1\nclose front at 1");
  EXPECT_THAT(live.broken(), ElementsAre(1));
}

}  // namespace
}  // namespace pincer::test
