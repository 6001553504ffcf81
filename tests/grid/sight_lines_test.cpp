#include "grid/sight_lines.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "check/survey.hpp"
#include "scenario/sight.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

bool clearOn(const std::string& rows, Cell from, Cell to) {
  const Scenario scenario = parsed(mapOf(rows));
  const Opacity opacity{scenario.map};
  EXPECT_EQ(lineIsClear(from, to, opacity), lineIsClear(to, from, opacity));
  return lineIsClear(from, to, opacity);
}

TEST(SightLines, WallsAndBrushAreInTheWayAndWaterIsNot) {
  EXPECT_FALSE(clearOn(".#.", {0, 0}, {2, 0}));
  EXPECT_FALSE(clearOn(".%.", {0, 0}, {2, 0}));
  EXPECT_TRUE(clearOn(".~2.", {0, 0}, {3, 0}));
  EXPECT_TRUE(clearOn("#.%", {0, 0}, {2, 0}));
}

TEST(SightLines, ACornerIsInTheWayOnlyBetweenTwoOpaqueCells) {
  EXPECT_TRUE(clearOn(".#/..", {0, 0}, {1, 1}));
  EXPECT_FALSE(clearOn(".#/%.", {0, 0}, {1, 1}));
  // It grazes two corners, on either side.
  EXPECT_TRUE(clearOn(".#./.../.#.", {0, 0}, {2, 2}));
  EXPECT_TRUE(clearOn("..#./....", {0, 0}, {3, 1}));
  EXPECT_FALSE(clearOn("..#./.#..", {0, 0}, {3, 1}));
}

TEST(SightLines, TheFieldOfViewIsWhatTheSegmentTestAndTheCheckerSee) {
  std::array<int, 2> verdicts{};
  for (int seed = 0; seed < seeds(700); ++seed) {
    Random random(seed);
    const int width = std::array{1, 7, 23, 70}.at(seed % 4);
    const int height = 1 + random.below(24);
    const int percent = std::array{2, 8, 25}.at(seed % 3);
    Scenario scenario{.map = {width, height}};
    std::vector<Cell> shut;
    for (Cell cell; cell.y < height; cell = cell.x + 1 < width ? cell + Cell{1, 0} : Cell{0, cell.y + 1}) {
      const int kind = random.below(100) < percent ? random.below(5) : 5;
      scenario.map.ground.push_back(kind < 2    ? Map::kWall
                                    : kind == 2 ? Map::kBrush
                                    : kind == 3 ? Map::kWater
                                                : Map::kFloor);
      if (kind == 4) scenario.doors.push_back({"", shut.emplace_back(cell), {Range{}}});
    }
    std::ranges::sort(shut);
    Unit& viewer =
        scenario.units.emplace_back(Unit{.start = {random.below(width), random.below(height)}, .speed = 0});
    if (random.below(2) == 0) viewer.sight = Rational(random.below(40), 2);
    if (random.below(2) == 0) {
      viewer.cone = random.below(2) == 0 ? 45 * (1 + random.below(8)) : 1 + random.below(360);
    }
    viewer.facing = random.below(2) == 0 ? 45 * random.below(9) : random.below(361);
    const Sought sought = seed % 5 == 0 ? Sought::Place : Sought::Unit;

    const Opacity opacity{scenario.map, shut};
    const Eyes eyes = eyesOf(viewer, *viewer.facing);
    const BoxedSet view = viewOf(opacity, eyes, viewer.start, sought);
    const Plan plan{0, {{viewer.start}}};
    check::Survey survey(scenario, plan, check::Mode::Plan);
    for (Cell cell; cell.y < height; cell = cell.x + 1 < width ? cell + Cell{1, 0} : Cell{0, cell.y + 1}) {
      const bool seen = survey.sees(0, viewer.start, sought == Sought::Unit, cell, 0);
      ASSERT_EQ(sees(opacity, eyes, viewer.start, cell, sought), seen)
          << seed << ": " << cell.x << ',' << cell.y;
      ASSERT_EQ(view.has(cell), seen) << seed << ": " << cell.x << ',' << cell.y;
      ASSERT_EQ(lineIsClear(cell, viewer.start, opacity), lineIsClear(viewer.start, cell, opacity));
      ++verdicts.at(seen ? 1 : 0);
    }
  }
  EXPECT_GT(std::ranges::min(verdicts), seeds(20'000));
}

}  // namespace
}  // namespace pincer::test
