// What holds in a chase whichever method the hunter has.
#include <gmock/gmock.h>

#include "live/pursuit/hunt.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using live::Activity;
using testing::HasSubstr;

class ChaseRules : public testing::TestWithParam<std::string> {
 protected:
  /// The scene, in which the wolf then hunts the hare.
  static Hunt hunt(const std::string& scene, const std::string& options = "") {
    return Hunt{scene + "\nwolf: hunt hare by " + GetParam() + " " + options + "\n"};
  }
};

INSTANTIATE_TEST_SUITE_P(Pursuit, ChaseRules, testing::Values("cutoff", "tao", "astar", "trail"),
                         [](const auto& test) { return test.param; });

TEST_P(ChaseRules, PreyIsCaughtOneStepAway) {
  const Hunt chase = hunt(mapOf(".......") + "unit wolf 0,0\nunit hare 5,0\nhare: hold");
  EXPECT_THAT(chase.story(), HasSubstr("4: wolf catches hare at 5,0."));
  EXPECT_EQ(chase.path("wolf").back(), (Cell{4, 0}));
  EXPECT_EQ(chase.activity("hare"), Activity::Caught);
  EXPECT_EQ(chase.activity("wolf"), Activity::Idle);
  EXPECT_TRUE(chase.settled());
}

TEST_P(ChaseRules, PreyStepsFirst) {
  const Hunt chase =
      hunt(mapOf("......") + "ticks 2\nunit wolf 0,0 speed 1\nunit hare 1,0 speed 2\nhare: flee 5,0");
  EXPECT_EQ(chase.capture(), -1);
  EXPECT_EQ(chase.escape(), 4);
}

TEST_P(ChaseRules, ADiagonalCatchesOnlyWhereItIsALegalStep) {
  const std::string units = "unit wolf 0,0 speed 0\nunit hare 1,1\nhare: hold";
  EXPECT_EQ(hunt("moves 8\n" + mapOf("../..") + units).capture(), 1);
  EXPECT_EQ(hunt("moves 8\n" + mapOf(".#/..") + units).capture(), -1);
  EXPECT_EQ(hunt(mapOf("../..") + units).capture(), -1);
}

TEST_P(ChaseRules, EightMovesShortenTheChase) {
  EXPECT_EQ(hunt("moves 8\n" + openMap(6, 6) + "unit wolf 0,0\nunit hare 5,5\nhare: hold").capture(), 4);
}

TEST_P(ChaseRules, ReachingTheEscapeWinsOverCapture) {
  const Hunt chase = hunt(mapOf(".......") + "unit wolf 0,0\nunit hare 5,0\nhare: flee 3,0");
  EXPECT_EQ(chase.path("wolf").at(2), (Cell{2, 0}));
  EXPECT_EQ(chase.capture(), -1);
  EXPECT_THAT(chase.story(), HasSubstr("2: hare escapes, because it has reached 3,0.\n2: wolf gives up"));
  EXPECT_EQ(chase.activity("hare"), Activity::Escaped);
  EXPECT_EQ(chase.activity("wolf"), Activity::Failed);
}

TEST_P(ChaseRules, PreyThatIsNoLongerSensedHasEscaped) {
  const Hunt chase = hunt(openMap(30, 1) + "unit wolf 0,0\nunit hare 3,0 speed 2\nhare: flee", "sense 5");
  EXPECT_THAT(chase.story(), HasSubstr("5: hare escapes at 8,0, because no hunter senses it any more."));
}

TEST_P(ChaseRules, AHunterLiesInWaitUntilItSensesThePrey) {
  const Hunt chase = hunt(openMap(12, 1) + "unit wolf 0,0\nunit hare 11,0 route 4,0", "sense 4");
  EXPECT_THAT(chase.story(), HasSubstr("0: wolf lies in wait"));
  EXPECT_THAT(chase.story(), HasSubstr("7: wolf takes up the hunt, because hare is sensed at 4,0."));
  EXPECT_EQ(chase.path("wolf").at(6), (Cell{0, 0}));
  EXPECT_EQ(chase.capture(), 9);
}

TEST_P(ChaseRules, AnyRoleCanBeHunted) {
  for (const std::string hare : {"", " route 9,4 0,4", "\nhare: hold", "\nhare: steer south",
                                 "\nhare: flee by user", "\nhare: flee by greedy", "\nhare: flee",
                                 "\nhare: reach 0,4", "\nunit ant 0,4 speed 0\nhare: hunt ant"}) {
    const Hunt chase = hunt(openMap(10, 5) + "unit wolf 5,0 speed 3\nunit hare 9,0" + hare);
    EXPECT_THAT(chase.story(), HasSubstr("wolf catches hare")) << hare;
    EXPECT_TRUE(chase.settled()) << hare;
  }
}

TEST_P(ChaseRules, TwoThatHuntEachOtherAreBothCaught) {
  const Hunt chase = hunt(openMap(6, 1) + "unit wolf 0,0\nunit hare 5,0\nhare: hunt wolf");
  EXPECT_THAT(chase.story(), HasSubstr("2: wolf catches hare"));
  EXPECT_THAT(chase.story(), HasSubstr("2: hare catches wolf"));
}

TEST_P(ChaseRules, AHunterWaitsAtADoorUntilItOpens) {
  for (const std::string door : {" closed [0,20]", "\nclose gate\nopen gate at 21"}) {
    const Hunt chase = hunt(openMap(9, 1) + "unit wolf 0,0\nunit hare 8,0\nhare: hold\ndoor gate 4,0" + door);
    EXPECT_THAT(chase.story(), HasSubstr("because gate is shut."));
    EXPECT_EQ(chase.path("wolf").at(20), (Cell{3, 0}));
    EXPECT_EQ(chase.capture(), 24) << chase.story();
  }
}

TEST_P(ChaseRules, AHunterGoesRoundAWallThatIsBuiltInItsWay) {
  const Hunt chase = hunt(mapOf("........./.#######./.........") +
                          "unit wolf 0,0\nunit hare 8,0\nhare: hold\nwall 5,0 at 3");
  EXPECT_TRUE(chase.visits("wolf", {4, 2}));
  EXPECT_GT(chase.capture(), 0);
}

TEST_P(ChaseRules, AFlickeringDoorDoesNotHoldAHunterForEver) {
  const Hunt chase = hunt(mapOf("........./.#######./.#######./.........") +
                          "unit wolf 0,0\nunit hare 8,0\nhare: hold\ndoor gate 6,0 closed [0,2] every 4");
  EXPECT_GT(chase.capture(), 0) << chase.story();
  EXPECT_LT(chase.capture(), 40) << chase.story();
}

TEST_P(ChaseRules, AHunterThatIsWalledOffSaysSoAndGoesOnWhenTheWallFalls) {
  const std::string scene = mapOf("....#..../....#....") + "unit wolf 0,0\nunit hare 8,1\nhare: flee";
  const Hunt apart = hunt(scene);
  EXPECT_THAT(apart.story(), HasSubstr("wolf has to wait, because walls cut it off"));
  EXPECT_EQ(apart.activity("wolf"), Activity::Waiting);
  EXPECT_EQ(apart.capture(), -1);
  EXPECT_TRUE(apart.settled());
  EXPECT_GT(hunt(scene + "\nwall 5,0 6,0 7,0 8,0\nfloor 4,1 at 90").capture(), 90);
}

TEST_P(ChaseRules, AHunterGoesRoundSlowGroundWhenThatIsQuicker) {
  const Hunt chase = hunt(mapOf("..999../.......") + "unit wolf 0,0\nunit hare 6,0\nhare: hold");
  EXPECT_EQ(chase.capture(), 7);
}

TEST_P(ChaseRules, AHunterGoesRoundAUnitThatHolds) {
  const Hunt chase =
      hunt(mapOf("......./.#####./.......") + "unit wolf 0,0\nunit hare 6,0\nunit ox 3,0\nhare, ox: hold");
  EXPECT_TRUE(chase.visits("wolf", {3, 2}));
  EXPECT_GT(chase.capture(), 0);
}

TEST_P(ChaseRules, AHunterOfSpeedZeroCatchesWhatComesBy) {
  const Hunt chase = hunt(openMap(8, 2) + "unit wolf 3,0 speed 0\nunit hare 7,1 route 0,1");
  EXPECT_THAT(chase.story(), HasSubstr("because its speed is 0."));
  EXPECT_THAT(chase.story(), HasSubstr("4: wolf catches hare at 3,1."));
}

TEST_P(ChaseRules, PreyOfSpeedZeroSaysThatItCannotFlee) {
  const Hunt chase = hunt(openMap(8, 2) + "unit wolf 0,0\nunit hare 5,0 speed 0\nhare: flee");
  EXPECT_THAT(chase.story(), HasSubstr("0: hare cannot flee, because its speed is 0."));
  EXPECT_EQ(chase.capture(), 4);
}

TEST_P(ChaseRules, ALaterOrderCallsTheHuntOff) {
  const Hunt chase = hunt(openMap(20, 1) + "unit wolf 0,0\nunit hare 19,0\nwolf: hold at 5");
  EXPECT_THAT(chase.story(), HasSubstr("5: wolf calls off its hunt"));
  EXPECT_EQ(chase.path("wolf").back(), (Cell{4, 0}));
  EXPECT_GT(chase.effort("wolf").expansions, 0);
  EXPECT_TRUE(chase.settled());
}

TEST_P(ChaseRules, SearchesKeepToASmallBudget) {
  Hunt chase = hunt("budget 10\n" + openMap(30, 30) + "unit wolf 0,0 speed 2\nunit hare 20,20\nhare: flee");
  ASSERT_GT(chase.capture(), 0);
  int total = 0;
  for (int tick = 1; tick <= chase.capture(); ++tick) {
    const int work = chase.run().worldAt(tick).workDone();
    EXPECT_LE(work, 12) << tick;
    total += work;
  }
  EXPECT_LE(total, 10 * chase.capture() + 2);
  EXPECT_GT(total, 100);
}

}  // namespace
}  // namespace pincer::test
