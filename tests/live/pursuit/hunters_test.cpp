// Our own hunter, and the two baselines.
#include <gmock/gmock.h>

#include "live/pursuit/hunt.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

std::string ring() {
  return mapOf("............/.##########./.##########./.##########./............");
}

TEST(Baselines, TrailRepeatsThePreysStepsAndAStarCutsTheCorner) {
  const std::string scene =
      openMap(12, 6) + "unit wolf 0,0\nunit hare 2,0 speed 3 route 11,0 11,5 0,5\nwolf: hunt hare by ";
  const Hunt trail(scene + "trail");
  const Hunt astar(scene + "astar");
  EXPECT_EQ(trail.capture(), 3 * 26);
  EXPECT_TRUE(trail.visits("wolf", {11, 5}));
  EXPECT_FALSE(astar.visits("wolf", {11, 5}));
  EXPECT_LT(trail.effort("wolf").expansions, astar.effort("wolf").expansions);
}

TEST(Cutoff, TwoHuntersTakeDifferentWaysRoundARing) {
  const std::string scene =
      ring() + "unit wolf 0,0\nunit fox 1,0\nunit hare 6,0\nhare: flee\nwolf, fox: hunt hare by ";
  const Hunt cutoff(scene + "cutoff");
  EXPECT_THAT(cutoff.story(), HasSubstr("wolf cuts hare off"));
  EXPECT_TRUE(cutoff.visits("wolf", {0, 4}));
  EXPECT_GT(cutoff.capture(), 0);
  EXPECT_EQ(Hunt(scene + "astar", 300).capture(), -1);
}

TEST(Cutoff, HeadsOffPreyThatWalksASteadyWay) {
  const std::string scene =
      ring() + "unit wolf 0,0\nunit hare 4,0 route 11,0 11,4 0,4 0,0 11,0 11,4 0,4 0,0\nwolf: hunt hare by ";
  const Hunt cutoff(scene + "cutoff");
  EXPECT_THAT(cutoff.story(), HasSubstr("wolf heads hare off"));
  EXPECT_LT(2 * cutoff.capture(), Hunt(scene + "astar").capture());
}

TEST(Cutoff, KeepsBetweenThePreyAndItsEscape) {
  const std::string scene =
      ring() + "unit wolf 2,0\nunit hare 11,3\nhare: flee 0,2 by trailmax\nwolf: hunt hare by ";
  const Hunt cutoff(scene + "cutoff", 300);
  EXPECT_THAT(cutoff.story(), HasSubstr("wolf covers the way to 0,2"));
  EXPECT_EQ(cutoff.escape(), -1);
  EXPECT_GT(Hunt(scene + "astar").escape(), 0);
}

TEST(Cutoff, APackThatGuardsStillCatchesPreyThatStands) {
  const Hunt chase(
      openMap(16, 8) +
      "unit wolf 0,0\nunit fox 0,7\nunit hare 14,4\nhare: flee 2,4 by user\nwolf, fox: hunt hare");
  EXPECT_GT(chase.capture(), 0) << chase.story();
}

TEST(Cutoff, ActsOnThePreysStepsAndNotOnItsMethod) {
  const std::string scene =
      mapOf("............../.###..####..#./.#.......#..#./...#..#......./.###......###./..............") +
      "unit wolf 0,0 speed 3\nunit hare 7,3 speed 2\nwolf: hunt hare\n";
  for (const char* method : {"trailmax", "greedy"}) {
    const Hunt free(scene + "hare: flee by " + method);
    const Hunt replayed(scene + "hare: flee by user\n" + free.steering("hare", free.capture()));
    EXPECT_GT(free.capture(), 10);
    EXPECT_EQ(replayed.capture(), free.capture());
    EXPECT_TRUE(std::ranges::equal(std::span(free.path("wolf")).first(free.capture()),
                                   std::span(replayed.path("wolf")).first(replayed.capture())));
  }
}

TEST(Cutoff, FromFarAwayItCostsLittleMoreThanAStar) {
  const std::string scene =
      openMap(200, 120) + "unit wolf 0,0 speed 2\nunit hare 199,119\nhare: flee\nwolf: hunt hare by ";
  const Hunt cutoff(scene + "cutoff", 100);
  const Hunt astar(scene + "astar", 100);
  EXPECT_EQ(cutoff.path("wolf"), astar.path("wolf"));
  EXPECT_LT(cutoff.effort("wolf").expansions, 2 * astar.effort("wolf").expansions);
}

TEST(Cutoff, DoesNotStandAndPlanWhenTheBudgetIsTooSmall) {
  const std::string scene =
      "budget 60\n" + openMap(60, 60) + "unit wolf 10,30\nunit hare 50,30\nhare: hold\nwolf: hunt hare by ";
  const Hunt cutoff(scene + "cutoff");
  EXPECT_THAT(cutoff.story(), HasSubstr("wolf goes straight for hare, because its plans take too long."));
  EXPECT_GT(cutoff.capture(), 0);
  EXPECT_LT(cutoff.capture(), Hunt(scene + "astar").capture() + 20);
}

TEST(Cutoff, APackSharesWhatItSenses) {
  const Hunt chase(openMap(30, 3) +
                   "unit wolf 0,0\nunit owl 27,2 speed 0\nunit hare 29,0\nhare: hold\n"
                   "wolf, owl: hunt hare sense 5");
  EXPECT_THAT(chase.story(), HasSubstr("28: wolf catches hare"));
}

}  // namespace
}  // namespace pincer::test
