#include <gmock/gmock.h>

#include "live/groups/squads.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

using live::Activity;
using testing::HasSubstr;

constexpr Cell kAbreastEastward{1, 5};
constexpr Cell kAbreastSouthward{5, 1};

std::string fiveOn(const std::string& map) {
  return map + "unit a 1,3\nunit b 2,4\nunit c 1,4\nunit d 0,4\nunit e 1,5\ngroup all a b c d e\n";
}

/// The ticks at which the group has that extent, and its first cell lies in the box.
int ticksFormed(const LiveScene& scene, Cell extent, Box box) {
  int ticks = 0;
  for (int tick = 0; tick <= scene.run().tick(); ++tick) {
    const std::set<Cell> cells = cellsAt(scene, tick);
    const Cell first = *cells.begin();
    const bool inside =
        box.low.x <= first.x && first.x <= box.high.x && box.low.y <= first.y && first.y <= box.high.y;
    ticks += inside && extentOf(cells) == extent ? 1 : 0;
  }
  return ticks;
}

TEST(Marches, FormUpAtOnceAndKeepStep) {
  const LiveScene scene(fiveOn(openMap(40, 9)) + "all: go 36,4 formation line");
  for (int tick = 7; tick <= scene.run().tick(); ++tick) {
    EXPECT_EQ(extentOf(cellsAt(scene, tick)), kAbreastEastward) << tick;
  }
  EXPECT_LE(scene.run().tick(), 39);
}

TEST(Marches, KeepToTheSlowestUnlessToldOtherwise) {
  const std::string text = fiveOn(openMap(40, 9)) + "unit f 3,4 speed 3\nall, f: go 36,4 formation line";
  EXPECT_LE(extentOf(cellsAt(LiveScene(text), 60)).x, 2);
  EXPECT_GE(extentOf(cellsAt(LiveScene(text + " pace own"), 60)).x, 10);
}

TEST(Marches, FileThroughAGapAndFormUpBeyondIt) {
  const LiveScene scene(fiveOn(openMap(44, 9)) +
                        "wall 18,0 18,1 18,2 18,3 18,5 18,6 18,7 18,8\nall: go 40,4 formation line");
  EXPECT_GE(ticksFormed(scene, kAbreastEastward, {{6, 0}, {17, 8}}), 10);
  EXPECT_GE(ticksFormed(scene, kAbreastEastward, {{20, 0}, {39, 8}}), 20);
  EXPECT_LE(scene.run().tick(), 48);
}

TEST(Marches, WheelWithTheRouteAndKeepOffTheWall) {
  const LiveScene scene(fiveOn(openMap(34, 34)) +
                        "area block rect 0,9 24,33\nwall block\nall: go 29,31 formation line");
  EXPECT_GE(ticksFormed(scene, kAbreastEastward, {{4, 0}, {24, 8}}), 14);
  EXPECT_GE(ticksFormed(scene, kAbreastSouthward, {{25, 12}, {33, 30}}), 14);
  EXPECT_EQ(extentOf(cellsAt(scene)), kAbreastSouthward);
}

TEST(Marches, FaceEachWaypointInTurn) {
  const LiveScene scene(fiveOn(openMap(26, 26)) + "all: go 20,4 then 20,22 formation line");
  EXPECT_GE(ticksFormed(scene, kAbreastEastward, {{4, 0}, {20, 8}}), 14);
  EXPECT_GE(ticksFormed(scene, kAbreastSouthward, {{15, 5}, {25, 21}}), 12);
}

TEST(Marches, KeepTheUnitsOwnArrangementAtTheSlowestPace) {
  const LiveScene scene(fiveOn(openMap(44, 9)) +
                        "wall 18,0 18,1 18,2 18,3 18,5 18,6 18,7 18,8\nall: go 40,4 pace slowest");
  EXPECT_GE(ticksFormed(scene, {3, 3}, {{22, 0}, {38, 8}}), 14);
  EXPECT_EQ(cellsAt(scene), (std::set<Cell>{{40, 3}, {39, 4}, {40, 4}, {41, 4}, {40, 5}}));
}

std::string twoGates() {
  return fiveOn(openMap(44, 30)) +
         "area north rect 24,0 24,3\narea middle rect 24,5 24,25\narea south rect 24,27 24,29\n"
         "wall north\nwall middle\nwall south\ndoor near 24,4\ndoor far 24,26\n";
}

TEST(Marches, TakeAnotherRouteWhenADoorShuts) {
  const LiveScene scene(twoGates() + "all: go 40,4 formation line\nclose near at 8");
  EXPECT_THAT(scene.story(), HasSubstr("replans, because the door near is shut."));
  EXPECT_EQ(scene.count(Activity::Arrived), 5);
}

TEST(Marches, SwitchToARouteThatOpensIfItBeatsTheMargin) {
  const std::string text = twoGates() + "close near\nopen near at 8\nall: go 40,4 formation line";
  const LiveScene scene(text);
  EXPECT_THAT(scene.story(), HasSubstr("switches to a route that has opened"));
  EXPECT_TRUE(scene.visits("a", {24, 4}));
  EXPECT_TRUE(LiveScene(text + " margin 90").visits("a", {24, 26}));
}

TEST(Marches, GoOnWithoutAMemberThatIsCalledAway) {
  const LiveScene scene(fiveOn(openMap(40, 9)) + "all: go 36,4 formation line\nc: go 0,0 at 12");
  EXPECT_EQ(scene.count(Activity::Arrived), 5);
  for (const char* name : {"a", "b", "d", "e"}) EXPECT_EQ(scene.end(name).x, 36);
}

TEST(Marches, AlwaysArriveAndNotMuchLaterThanALooseGroup) {
  int marching = 0;
  int loose = 0;
  for (int seed = 0; seed < seeds(70); ++seed) {
    Field field(seed);
    field.scatter(field.oneOf({0, 6, 30}));
    const Cell gap{19, 4 * field.between(1, 6)};
    if (seed % 3 == 0) field.fill({{19, 0}, {19, Field::kSide - 1}}, '#');
    field.fill({gap, gap}, '.');
    const int units = field.oneOf({2, 5, 9, 20});
    std::string text = field.withSquad(units, 1 + seed % 5 / 3);
    text += fmt::format("door gate {}{}\n", field.at(gap), field.oneOf({"", "", " closed [2,6] every 14"}));
    text += "squad: go " + field.at({27, 4 * field.between(1, 6)});
    text += fmt::format(" formation {}", field.oneOf({"offset", "line", "box", "wedge"}));
    const LiveScene scene(text + " pace slowest");
    EXPECT_EQ(scene.count(Activity::Arrived), units) << text;
    EXPECT_EQ(LiveScene(text + " pace slowest\nbudget 40").count(Activity::Arrived), units) << text;
    marching += scene.run().tick();
    loose += LiveScene(text + " pace own").run().tick();
  }
  EXPECT_LE(3 * marching, 4 * loose);
}

TEST(GroupGallery, OnTheMarch) {
  const LiveScene scene = LiveScene::fromGallery("on-the-march");
  EXPECT_EQ(scene.count(Activity::Arrived), 12);
  for (int pike = 1; pike <= 7; ++pike) {
    const std::string name = fmt::format("L{}", pike);
    EXPECT_EQ(scene.path(name)[24].x, scene.path("L1")[24].x);
    EXPECT_TRUE(scene.visits(name, {17, 4}) && scene.visits(name, {28, 10}));
    EXPECT_EQ(scene.end(name).x, 4);
  }
}

}  // namespace
}  // namespace pincer::test
