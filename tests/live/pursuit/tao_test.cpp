#include <fmt/core.h>
#include <gmock/gmock.h>

#include "live/pursuit/hunt.hpp"
#include "search/path_search.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using live::Activity;
using live::Overlay;
using testing::HasSubstr;
using testing::Not;

/// The wolf stands in a pocket that opens away from the hare.
std::string pocket() {
  return mapOf(
             "............../.######......./......#......./......#......./......#......./.######......./"
             "..............") +
         "unit wolf 5,3\nunit hare 12,3\nhare: hold\n";
}

int countOf(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(Rtaa, LearnsItsWayOutOfAPocketAndNeverOverestimates) {
  for (const int steps : {1, 4, 16}) {
    Hunt chase(pocket() + fmt::format("wolf: hunt hare by tao steps {}\n", steps));
    ASSERT_GT(chase.capture(), 0) << steps;
    const Overlay overlay = chase.run().worldAt(chase.capture() - 1).overlay();
    EXPECT_FALSE(overlay.learned.empty()) << steps;
    const Graph& graph = chase.run().world().board().graph();
    for (const Overlay::Learned& learned : overlay.learned) {
      search::PathSearch search;
      search.begin(graph, {graph.vertexOf(learned.cell), graph.vertexOf({12, 3})});
      int work = graph.vertices();
      search.advance(graph, work);
      EXPECT_LE(learned.value, std::ssize(search.path(graph)));
      EXPECT_EQ(learned.value - learned.gain, graph.stepsApart(learned.cell, {12, 3}));
    }
  }
}

TEST(Rtaa, IsAStarIfItLooksFarEnough) {
  const Hunt far(pocket() + "wolf: hunt hare by tao steps 256\n");
  EXPECT_EQ(far.capture(), Hunt(pocket() + "wolf: hunt hare by astar\n").capture());
  EXPECT_LT(far.capture(), Hunt(pocket() + "wolf: hunt hare by tao steps 1\n").capture());
}

TEST(Tao, TheWindowEndsAtTheEdgesOfAMapThatIsNotSquare) {
  const auto window = [](const std::string& start, const std::string& options) {
    const Hunt chase(
        openMap(30, 9) + "unit hare 15,4\nunit wolf " + start + "\nwolf: hunt hare by tao " + options, 1);
    return chase.run().world().overlay().windows.at(0).box;
  };
  EXPECT_EQ(window("1,2", "steps 3"), (Box{{0, 0}, {4, 5}}));
  EXPECT_EQ(window("28,7", "steps 3"), (Box{{25, 4}, {29, 8}}));
  EXPECT_EQ(window("28,7", "steps 3 window off"), (Box{{0, 0}, {29, 8}}));
}

TEST(Tao, KeepsOnlyTheNewestCellsOfTheTrail) {
  const Hunt chase(
      openMap(40, 30) + "unit wolf 0,29\nunit hare 0,0 route 39,0\nwolf: hunt hare by tao trail 3\n", 10);
  const Overlay overlay = chase.run().world().overlay();
  ASSERT_EQ(overlay.lines.at(0).kind, Overlay::Line::Kind::Trail);
  EXPECT_EQ(overlay.lines[0].cells, pathOf("8,0 9,0 10,0"));
  EXPECT_EQ(overlay.marks.at(0).kind, Overlay::Mark::Kind::Aim);
  EXPECT_EQ(chase.activity("wolf"), Activity::Exploring);
}

TEST(Tao, ChoosesItsAimAsOftenAsItIsTold) {
  const auto choices = [](int review) {
    const std::string scene = openMap(60, 30) + "unit wolf 59,29\nunit hare 0,0 route 59,0\n";
    return countOf(
        Hunt(scene + fmt::format("wolf: hunt hare by tao steps 1 review {}\n", review), 20).story(),
        "aims at");
  };
  EXPECT_EQ(choices(1), 20);
  EXPECT_EQ(choices(5), 4);
  EXPECT_EQ(choices(100), 1);
}

TEST(Tao, TakesAnyPointOfTheTrailThatItMeets) {
  Hunt late(openMap(30, 12) +
            "ticks 2\nunit wolf 0,5\nunit hare 22,4 speed 2 route 12,4 12,11 19,11\n"
            "wolf: hunt hare by tao review 1000 restart 0\n");
  EXPECT_THAT(late.story(), HasSubstr("wolf aims at 20,4"));
  EXPECT_THAT(late.story(), HasSubstr("24: wolf tracks hare, because it has met the trail at 12,5."));
  EXPECT_EQ(late.run().worldAt(24).overlay().activities[0], Activity::Tracking);
  EXPECT_TRUE(late.visits("wolf", {12, 11}));
}

TEST(Tao, RestartsWhenTheTrailBendsBack) {
  const std::string scene =
      openMap(30, 4) + "unit wolf 0,0\nunit hare 2,0 speed 3 route 29,0 29,3 0,3\nwolf: hunt hare by tao ";
  const Hunt eager(scene + "restart 50");
  const Hunt never(scene + "restart 0");
  EXPECT_THAT(eager.story(), HasSubstr("wolf restarts, because the straight way to hare is only"));
  EXPECT_THAT(never.story(), Not(HasSubstr("restarts")));
  EXPECT_TRUE(never.visits("wolf", {29, 0}));
  EXPECT_LT(eager.capture(), never.capture());
}

TEST(Tao, RestartsWhenTheTrailIsBarred) {
  const Hunt chase(openMap(20, 3) +
                   "unit wolf 0,0\nunit hare 2,0 speed 3 route 19,0\nwolf: hunt hare by tao\nwall 10,0 at 5");
  EXPECT_THAT(chase.story(), HasSubstr("wolf restarts, because the trail of hare is barred at 10,0."));
  EXPECT_GT(chase.capture(), 0);
}

}  // namespace
}  // namespace pincer::test
