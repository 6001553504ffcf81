#include <gtest/gtest.h>

#include "live/groups/formation.hpp"
#include "live/groups/squads.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

using live::Activity;

TEST(Gatherings, ASquadStopsTogetherInFrontOfASealedKeep) {
  const LiveScene scene(openMap(21, 12) +
                        "area keep rect 7,2 13,8\narea hall rect 9,4 11,6\nwall keep\nfloor hall\n"
                        "unit a 1,4\nunit b 2,4\nunit c 1,5\nunit d 2,5\na, b, c, d: go 10,5");
  EXPECT_EQ(scene.count(Activity::Waiting), 4);
  for (const Cell cell : cellsAt(scene)) EXPECT_LE(squaredDistance(cell, {6, 5}), 2);
}

/// With a squad that is sent into it. Its far wall has a door that is shut, or a cell that can be cleared.
struct SealedKeep {
  explicit SealedKeep(int seed) : field(seed), units(field.oneOf({2, 4, 7, 12, 24})) {
    const Cell size{field.between(2, 8), field.between(5, 9)};
    const Box keep{{kWest, 16 - size.y / 2}, Cell{kWest, 16 - size.y / 2} + size};
    const Cell breach{keep.high.x, keep.low.y + 1};
    const bool door = seed % 3 == 0;
    field.fill(keep, '#');
    field.fill({keep.low + Cell{1, 1}, keep.high - Cell{1, 1}}, '.');
    if (door) field.fill({breach, breach}, '.');
    text = field.withSquad(units, 1 + seed % 5 / 4);
    if (door) text += fmt::format("door gate {}\nclose gate\n", field.at(breach));
    order = "squad: go " + field.at({field.between(kWest + 1, keep.high.x - 1), 16});
    order += fmt::format(" formation {}", field.oneOf({"offset", "bump", "line", "box", "wedge"}));
    text += order + '\n';
    opening = door ? "open gate" : "floor " + field.at(breach);
  }

  static constexpr int kWest = 14;

  Field field;
  int units;
  std::string text;
  std::string order;
  std::string opening;
};

TEST(Gatherings, EveryGroupWaitsTogetherOnItsOwnSide) {
  for (int seed = 0; seed < seeds(56); ++seed) {
    const SealedKeep keep(seed);
    const LiveScene scene(keep.text + keep.order + " at 60");
    EXPECT_EQ(scene.count(Activity::Waiting), keep.units) << keep.text;
    const std::set<Cell> cells = cellsAt(scene);
    const int side = live::sideFor(keep.units);
    EXPECT_LE(std::max(extentOf(cells).x, extentOf(cells).y), 2 * side + 1) << keep.text;
    for (const Cell cell : cells) {
      EXPECT_LT(keep.field.eastOf(cell), SealedKeep::kWest + side - 1) << keep.text;
    }
    EXPECT_EQ(stepsFrom(scene, 60), 0) << keep.text;
  }
}

TEST(Gatherings, AllGoOnWhenAWayOpensThoughNotAllFitInside) {
  for (int seed = 0; seed < seeds(35); ++seed) {
    const SealedKeep keep(seed);
    const std::string text = keep.text + keep.opening + (seed % 2 == 0 ? " at 7\nbudget 150" : " at 40");
    EXPECT_EQ(LiveScene(text).count(Activity::Arrived), keep.units) << text;
  }
}

}  // namespace
}  // namespace pincer::test
