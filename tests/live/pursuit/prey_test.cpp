#include <gmock/gmock.h>

#include "live/pursuit/hunt.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

TEST(Prey, ARouteCanEndInAnEscape) {
  const Hunt chase(openMap(10, 3) +
                   "unit wolf 0,0\nunit hare 3,0 route 9,0 9,2\nhare: flee 9,1\nwolf: hunt hare");
  EXPECT_THAT(chase.story(), HasSubstr("7: hare escapes, because it has reached 9,1."));
  EXPECT_EQ(chase.path("hare").back(), (Cell{9, 1}));
}

TEST(Prey, ARunGoesToTheCellOfItsEscapeThatIsQuickestToReach) {
  const Hunt chase(mapOf(".#....../.#....../........") +
                   "area woods cells 0,0 6,0\nunit hare 2,0\nhare: flee woods");
  EXPECT_THAT(chase.story(), HasSubstr("4: hare escapes, because it has reached 6,0."));
}

TEST(Prey, ARunWaitsForADoor) {
  const Hunt chase(openMap(8, 1) + "door gate 4,0 closed [0,9]\nunit hare 0,0\nhare: flee 7,0");
  EXPECT_THAT(chase.story(), HasSubstr("because gate is shut."));
  EXPECT_EQ(chase.escape(), 13);
}

TEST(Prey, TrailMaxOutlastsGreedyFlightIntoADeadEnd) {
  const std::string scene = mapOf("........../###.######/###....###/###.##.###/###....###") +
                            "unit wolf 0,0\nunit hare 3,0\nwolf: hunt hare by astar\nhare: flee by ";
  const Hunt greedy(scene + "greedy");
  EXPECT_THAT(greedy.story(), HasSubstr("wolf catches hare at 9,0."));
  EXPECT_GT(Hunt(scene + "trailmax").capture(), 2 * greedy.capture());
}

TEST(Prey, TrailMaxTakesAnEscapeOnlyIfItGetsThere) {
  const std::string scene =
      openMap(20, 1) + "unit wolf 0,0\nunit hare 9,0\nwolf: hunt hare by astar\nhare: flee ";
  const Hunt open(scene + "6,0 by trailmax");
  EXPECT_THAT(open.story(), HasSubstr("hare runs for its escape at 6,0"));
  EXPECT_EQ(open.escape(), 3);
  EXPECT_THAT(Hunt(scene + "2,0 by trailmax").story(), HasSubstr("wolf catches hare at 19,0."));
}

TEST(Prey, WaitsForADoorThatOpensByItself) {
  for (const std::string method : {"greedy", "trailmax"}) {
    const Hunt chase(openMap(8, 1) + "door gate 4,0 closed [0,9]\nunit hare 3,0\nhare: flee 7,0 by " +
                     method);
    EXPECT_THAT(chase.story(), HasSubstr("because no step takes it nearer to its escape.")) << method;
    EXPECT_EQ(chase.escape(), 13) << method;
  }
}

TEST(Prey, ARouteOrASteerOutwaitsADoorThatOpensByItself) {
  for (const std::string hare :
       {" route 7,0\nhare: flee 7,0", "\nhare: flee 7,0 by user\nhare: steer east"}) {
    EXPECT_EQ(Hunt(openMap(8, 1) + "door gate 4,0 closed [0,9]\nunit hare 3,0" + hare).escape(), 13) << hare;
  }
}

TEST(Prey, StandsWhileNobodyHuntsIt) {
  const Hunt chase(openMap(9, 9) + "unit wolf 0,0 speed 2\nunit hare 4,4\nhare: flee\nwolf: hunt hare at 5");
  EXPECT_THAT(chase.story(), HasSubstr("hare stands at 4,4, because nobody hunts it."));
  EXPECT_NE(chase.path("hare").at(12), (Cell{4, 4}));
}

TEST(Prey, TheUserSteersItToItsEscape) {
  const Hunt chase(openMap(10, 5) +
                   "unit wolf 0,0\nunit hare 5,0\nwolf: hunt hare by astar\nhare: flee 8,4 by user\n"
                   "hare: steer east at 1\nhare: stop at 4\nhare: steer south at 5");
  EXPECT_EQ(Path(chase.path("hare").begin(), chase.path("hare").begin() + 7),
            pathOf("5,0 6,0 7,0 8,0 8,0 8,1 8,2"));
  EXPECT_EQ(chase.escape(), 8);
}

}  // namespace
}  // namespace pincer::test
