#include "grid/moves.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace pincer {
namespace {

TEST(Layout, BoundsAndCountsSpansAcrossStrips) {
  const Layout layout(200, 9);
  CellSets sets(layout, 1);
  EXPECT_TRUE(layout.bounds(sets[0]).empty());
  layout.add(sets[0], Span{3, 60, 130});
  layout.add(sets[0], Span{8, 190, 900});
  EXPECT_EQ(layout.count(sets[0]), 81);
  EXPECT_EQ(layout.bounds(sets[0]).low, (Cell{60, 3}));
  EXPECT_EQ(layout.bounds(sets[0]).high, (Cell{199, 8}));
}

TEST(Moves, SpreadsEachCellToExactlyItsNeighbours) {
  Random random(3);
  for (Map map : {Map{5, 4}, Map{64, 3}, Map{130, 8}}) {
    for (int cell = 0; cell < map.width * map.height; ++cell) {
      map.ground.push_back(random.below(5) == 0 ? Map::kWall : Map::kFloor);
    }
    const std::array doors{Cell{map.width / 2 - 1, 1}};
    const auto plain = [&](Cell cell) { return map.walkable(cell) && cell != doors[0]; };
    for (const int directions : {4, 8}) {
      const Moves moves(map, directions, doors);
      const Layout& layout = moves.layout();
      for (int index = 0; index < map.width * map.height; ++index) {
        const Cell from{index % map.width, index / map.width};
        CellSets sets(layout, 4);
        layout.add(sets[0], from);
        for (int direction = 0; direction < directions; ++direction) {
          const Cell to = from + kSteps[direction];
          const bool clear = direction < kStraightSteps || (plain({from.x, to.y}) && plain({to.x, from.y}));
          if (map.walkable(to) && clear) layout.add(sets[1], to);
        }
        moves.spread(sets[2], sets[3], sets[0], moves.floor());
        ASSERT_TRUE(std::equal(sets[1], sets[2], sets[2])) << from.x << ',' << from.y << " of " << map.width;
      }
    }
  }
}

}  // namespace
}  // namespace pincer
