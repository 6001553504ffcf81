#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "base/random.hpp"
#include "live/groups/matching.hpp"
#include "support/live_scene.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using live::Activity;
using testing::HasSubstr;

const char* const kFive = "unit a 1,4\nunit b 2,4\nunit c 3,4\nunit d 2,3\nunit e 2,6\ngroup all a b c d e\n";

std::set<Cell> endsOf(const LiveScene& scene) {
  std::set<Cell> ends;
  for (const Path& path : scene.run().trace().paths) ends.insert(path.back());
  return ends;
}

TEST(Slots, EachUnitKeepsItsOffsetFromTheCentre) {
  const LiveScene scene(openMap(20, 12) + kFive + "all: go 14,7");
  for (const Path& path : scene.run().trace().paths) EXPECT_EQ(path.back() - path.front(), (Cell{12, 3}));
}

TEST(Slots, AStragglerJoinsTheGroup) {
  const std::string scene = openMap(30, 30) + kFive + "unit far 2,20\nall, far: go 14,7";
  EXPECT_LE(squaredDistance(LiveScene(scene).end("far"), {14, 7}), 9);
  EXPECT_EQ(LiveScene(scene + " spread 16").end("far"), (Cell{14, 23}));
}

TEST(Slots, AUnitWhoseCellIsInvalidFollowsTheLeader) {
  // One offset lands on the wall, and one behind it.
  const LiveScene scene(openMap(20, 12) + kFive +
                        "area dam rect 6,8 19,8\nwall dam\nunit f 3,5\nall, f: go 14,7");
  EXPECT_EQ(scene.count(Activity::Arrived), 6);
  for (const Cell cell : endsOf(scene)) {
    EXPECT_LT(cell.y, 8);
    EXPECT_LE(squaredDistance(cell, {14, 7}), 4);
  }
  EXPECT_THAT(LiveScene(openMap(20, 12) + kFive + "wall 14,7\nall: go 14,7").story(),
              HasSubstr("gathers at 13,7."));
}

TEST(Slots, AGroupFillsTheAreaThatItIsSentTo) {
  const LiveScene scene(openMap(20, 12) + kFive + "area pen rect 12,2 16,2\nall: go pen");
  EXPECT_EQ(endsOf(scene), (std::set<Cell>{{12, 2}, {13, 2}, {14, 2}, {15, 2}, {16, 2}}));
}

TEST(Slots, FormationsFaceTheWayThatTheGroupComes) {
  const std::string scene = openMap(20, 20) + kFive + "all: go ";
  EXPECT_EQ(endsOf(LiveScene(scene + "14,5 formation line")),
            (std::set<Cell>{{14, 3}, {14, 4}, {14, 5}, {14, 6}, {14, 7}}));
  EXPECT_EQ(endsOf(LiveScene(scene + "5,15 formation wedge")),
            (std::set<Cell>{{5, 15}, {4, 14}, {6, 14}, {3, 13}, {7, 13}}));
  EXPECT_EQ(endsOf(LiveScene(scene + "14,5 formation box")),
            (std::set<Cell>{{14, 4}, {14, 5}, {14, 6}, {13, 5}, {13, 6}}));
}

TEST(Slots, BumpingStopsEachUnitAtOneThatHasArrived) {
  const LiveScene scene(mapOf("............") +
                        "unit a 0,0\nunit b 2,0\nunit c 4,0\na, b, c: go 10,0 formation bump");
  EXPECT_EQ(endsOf(scene), (std::set<Cell>{{8, 0}, {9, 0}, {10, 0}}));
  EXPECT_EQ(scene.count(Activity::Arrived), 3);
}

TEST(Slots, TwoOrdersNeverShareAGoal) {
  const LiveScene scene(openMap(9, 5) +
                        "unit a 0,0\nunit b 0,4\nunit idler 8,4\na: go 8,0\nb: go 8,0\na: go 8,4 at 20");
  EXPECT_THAT(scene.story(), HasSubstr("instead, because its goal is taken by a."));
  EXPECT_THAT(scene.story(), HasSubstr("20: idler gives up its place at 8,4, because of a."));
  EXPECT_EQ(scene.end("a"), (Cell{8, 4}));
}

TEST(Slots, SaysSoWhenThereAreTooFewCells) {
  const LiveScene scene(mapOf("...") + "door d 1,0\nunit a 0,0\nunit b 1,0\nunit c 2,0\na, b, c: go 2,0");
  EXPECT_THAT(scene.story(), HasSubstr("gives up, because no cell is free at its goal."));
}

TEST(Matching, GivesEachStartOneSlotAndCrossesNoTwoLines) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const int count = 2 + random.below(100);
    std::vector<Cell> starts(count);
    std::vector<Cell> slots(count);
    for (Cell& cell : starts) cell = {random.below(30), random.below(30)};
    for (Cell& cell : slots) cell = {seed + random.below(30), random.below(30)};
    const std::vector<Cell> given = slots;
    live::matchSlots(starts, slots);
    EXPECT_TRUE(std::ranges::is_permutation(slots, given));
    for (int a = 0; a < count && count <= live::kMostMatchedExactly; ++a) {
      for (int b = 0; b < a; ++b) EXPECT_FALSE(live::cross(starts[a], slots[a], starts[b], slots[b]));
    }
  }
  EXPECT_TRUE(live::cross({0, 0}, {4, 4}, {0, 4}, {4, 0}));
}

TEST(Matching, MovesAShapeAsAWhole) {
  for (const int side : {3, 8, 12}) {
    std::vector<Cell> starts;
    std::vector<Cell> slots;
    for (int index = 0; index < side * side; ++index) {
      starts.push_back({index % side, index / side});
      slots.insert(slots.begin(), starts.back() + Cell{40, 7});
    }
    live::matchSlots(starts, slots);
    for (std::size_t index = 0; index < starts.size(); ++index) {
      EXPECT_EQ(slots[index] - starts[index], (Cell{40, 7}));
    }
  }
}

TEST(GroupGallery, Formations) {
  const LiveScene scene = LiveScene::fromGallery("formations");
  const auto at = [&](int tick) {
    std::set<Cell> cells;
    for (const Path& path : scene.run().trace().paths) cells.insert(path[tick]);
    return cells;
  };
  for (int index = -4; index <= 4; ++index) {
    EXPECT_TRUE(at(23).contains({10, 6 + index}));
    EXPECT_TRUE(at(67).contains({27 - std::abs(index), 6 + index}));
    EXPECT_TRUE(at(95).contains({19 + (index + 4) % 3, 11 + (index + 4) / 3}));
  }
  EXPECT_EQ(scene.count(Activity::Arrived), 9);
}

}  // namespace
}  // namespace pincer::test
