#include "grid/tile_fields.hpp"

#include <gtest/gtest.h>

#include <deque>

#include "base/random.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

constexpr int kWidth = 70;
constexpr int kHeight = 37;

/// By a plain breadth-first search, a cell at a time.
std::vector<int> stepsTo(const Map& map, Cell goal, int moves) {
  std::vector<int> steps(map.ground.size(), kNever);
  const auto at = [&](Cell cell) -> int& { return steps[cell.y * kWidth + cell.x]; };
  at(goal) = 0;
  for (std::deque<Cell> queue{goal}; !queue.empty(); queue.pop_front()) {
    const Cell cell = queue.front();
    for (const Cell step : std::span(kSteps.data(), moves)) {
      const Cell next = cell + step;
      const bool open =
          map.walkable(next) && map.walkable({cell.x, next.y}) && map.walkable({next.x, cell.y});
      if (!open || at(next) != kNever) continue;
      at(next) = at(cell) + 1;
      queue.push_back(next);
    }
  }
  return steps;
}

TEST(TileFields, GiveTheDistancesOfAPlainSearchInWhateverOrderTheyAreAsked) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const int moves = seed % 2 == 0 ? 4 : 8;
    const Cell goal{random.below(kWidth), random.below(kHeight)};
    std::string rows;
    for (int at = 0; at < kWidth * kHeight; ++at) {
      const Cell cell{at % kWidth, at / kWidth};
      const bool wall = random.below(100) < 3 * seed || (cell.x / 16 == 2 && cell.y / 16 == 1);
      rows += at > 0 && cell.x == 0 ? "/" : "";
      rows += wall && cell != goal ? '#' : '.';
    }
    const Map map = parsed(mapOf(rows)).map;
    const MovementClass movement(map, moves);
    const Tiles tiles(movement);
    const std::array targets{Target{.only = tiles.vertexOf(goal)}};
    Budget budget;
    TileFields fields(tiles, std::span(&tiles.passable(), 1), targets, budget);
    const std::vector<int> expected = stepsTo(map, goal, moves);
    for (int asked = 0; asked < kWidth * kHeight; ++asked) {
      const int at = (goal.y * kWidth + goal.x + asked * 3) % (kWidth * kHeight);
      const Cell cell{at % kWidth, at / kWidth};
      if (!map.walkable(cell)) continue;
      const Vertex vertex = tiles.vertexOf(cell);
      ASSERT_EQ(fields.distance(0, vertex), expected[at]) << seed << ' ' << cell.x << ',' << cell.y;
      if (asked > 0) {
        ASSERT_LE(fields.nearest(0, tileOf(vertex)), expected[at]);
      }
    }
  }
}

}  // namespace
}  // namespace pincer::test
