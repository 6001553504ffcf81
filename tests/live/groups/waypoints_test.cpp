#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "support/live_scene.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using live::Activity;
using testing::HasSubstr;

std::string paddock(const std::string& more) {
  return openMap(12, 8) + "unit a 0,0\nunit b 0,7\n" + more;
}

TEST(Waypoints, AreWalkedInTurnWithoutAPause) {
  const LiveScene scene(paddock("a: go 5,0 then 5,4 then 1,4"));
  EXPECT_EQ(scene.tickAt("a", {5, 0}), 5);
  EXPECT_EQ(scene.tickAt("a", {5, 4}), 9);
  EXPECT_EQ(scene.tickAt("a", {1, 4}), 13);
  EXPECT_EQ(scene.activity("a"), Activity::Arrived);
  EXPECT_THAT(scene.story(), HasSubstr("6: a goes on to 5,4."));
}

TEST(Waypoints, ThatTakeNoStepDoNotEndTheRun) {
  EXPECT_EQ(LiveScene(paddock("a: go 0,0 then 0,0 then 0,0 then 0,0 then 2,0")).end("a"), (Cell{2, 0}));
}

TEST(Waypoints, QueuedOnTheWayGiveTheSameRunAsIfGivenAtOnce) {
  const Path atOnce = LiveScene(paddock("a: go 5,0 then 5,4 then 1,4")).path("a");
  for (const char* times : {"0", "1", "3", "5", "6"}) {
    const std::string orders =
        fmt::format("a: go 5,0\na: go on to 5,4 at {0}\na: go on to 1,4 at {0}\n", times);
    EXPECT_EQ(LiveScene(paddock(orders)).path("a"), atOnce) << times;
  }
}

TEST(Waypoints, QueuedForAUnitThatGoesNowhereBeginAtOnce) {
  for (const char* before : {"", "a: hold\n", "a: steer north\n"}) {
    EXPECT_EQ(LiveScene(paddock(before + std::string("a: go on to 3,0 at 4"))).tickAt("a", {3, 0}), 6)
        << before;
  }
}

TEST(Waypoints, AnotherOrderCancelsThemAll) {
  const LiveScene scene(paddock("a: go 5,0 then 5,4\na: go on to 9,4 at 2\na: go 0,3 at 3"));
  EXPECT_EQ(scene.end("a"), (Cell{0, 3}));
  EXPECT_FALSE(scene.visits("a", {5, 4}));
  EXPECT_EQ(LiveScene(paddock("a: go 5,0\na: go on to 9,4 at 2\na: hold at 2")).end("a"), (Cell{1, 0}));
}

TEST(Waypoints, AGroupSetsOutTogetherAndCanLoseAMember) {
  const LiveScene joined(paddock("a: go 2,0\nb: go 9,7\na, b: go on to 5,3 formation bump"));
  EXPECT_EQ(joined.path("a")[9], (Cell{2, 0}));
  EXPECT_NE(joined.path("a")[10], (Cell{2, 0}));
  const LiveScene parted(paddock("a, b: go 5,3 then 10,3\nb: stop at 2"));
  EXPECT_EQ(parted.end("a"), (Cell{10, 3}));
  EXPECT_LT(parted.end("b").x, 3);
}

TEST(Waypoints, OnlyTheLastIsAnArrivalForOrdersThatWait) {
  const LiveScene scene(paddock("a: go 2,0 then 2,3\nb: go 1,7 after a arrives"));
  EXPECT_EQ(scene.tickAt("b", {1, 7}), 6);
}

TEST(Waypoints, OneThatIsWalledOffIsDealtWithAsBlockedSays) {
  const std::string scene = mapOf("......#./......#./......#.") + "unit a 0,0\na: go 7,0 then 0,2 blocked ";
  const LiveScene nearest(scene + "nearest");
  EXPECT_TRUE(nearest.visits("a", {5, 0}));
  EXPECT_EQ(nearest.end("a"), (Cell{0, 2}));
  const LiveScene waiting(scene + "wait\nfloor 6,0 at 20");
  EXPECT_EQ(waiting.tickAt("a", {7, 0}), 21);
  EXPECT_EQ(waiting.end("a"), (Cell{0, 2}));
  const LiveScene failing(scene + "fail");
  EXPECT_EQ(failing.end("a"), (Cell{0, 0}));
  EXPECT_EQ(failing.activity("a"), Activity::Failed);
}

TEST(Waypoints, AreInTheOverlayUntilTheyAreTakenUp) {
  const auto onwardAt = [](int tick) {
    const LiveScene scene(paddock("a: go 5,0 then 5,4 then 1,4"), tick);
    const std::vector<live::Overlay::Line> lines = scene.run().world().overlay().lines;
    const auto line = std::ranges::find(lines, live::Overlay::Line::Kind::Onward, &live::Overlay::Line::kind);
    return line == lines.end() ? Path() : line->cells;
  };
  EXPECT_EQ(onwardAt(2), pathOf("5,0 5,4 1,4"));
  EXPECT_EQ(onwardAt(7), pathOf("5,4 1,4"));
  EXPECT_EQ(onwardAt(11), Path());
}

}  // namespace
}  // namespace pincer::test
