#include <fmt/core.h>
#include <gtest/gtest.h>

#include <deque>

#include "planner/crowd/fields.hpp"
#include "scenario/parts.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

constexpr int kWidth = 70;
constexpr int kHeight = 37;

/// By a plain breadth-first search, a cell at a time.
std::vector<int> stepsTo(const Map& map, Cell goal, int moves) {
  std::vector<int> steps(map.ground.size(), crowd::kNever);
  const auto at = [&](Cell cell) -> int& { return steps[cell.y * kWidth + cell.x]; };
  at(goal) = 0;
  for (std::deque<Cell> queue{goal}; !queue.empty(); queue.pop_front()) {
    const Cell cell = queue.front();
    for (const Cell step : std::span(kSteps.data(), moves)) {
      const Cell next = cell + step;
      const bool open =
          map.walkable(next) && map.walkable({cell.x, next.y}) && map.walkable({next.x, cell.y});
      if (!open || at(next) != crowd::kNever) continue;
      at(next) = at(cell) + 1;
      queue.push_back(next);
    }
  }
  return steps;
}

TEST(CrowdFields, GiveTheDistancesOfAPlainSearchInWhateverOrderTheyAreAsked) {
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
    const Scenario scenario =
        parsed(mapOf(rows) +
               fmt::format("moves {0}\nunit u {1},{2}\nu: reach {1},{2} time end\n", moves, goal.x, goal.y));
    Budget budget;
    tactical::World world(scenario, budget);
    const std::vector<int> rules = requiredRules(scenario);
    const crowd::Crowd crowd(world, rules, crowd::Casting(scenario, rules), {});
    crowd::Fields fields(crowd);
    const std::vector<int> expected = stepsTo(scenario.map, goal, moves);
    for (int asked = 0; asked < kWidth * kHeight; ++asked) {
      const int at = (goal.y * kWidth + goal.x + asked * 3) % (kWidth * kHeight);
      const Cell cell{at % kWidth, at / kWidth};
      if (!scenario.map.walkable(cell)) continue;
      const crowd::Spot spot = crowd.tiles.spotOf(cell);
      ASSERT_EQ(fields.distance(0, spot), expected[at]) << seed << ' ' << cell.x << ',' << cell.y;
      if (asked > 0) {
        ASSERT_LE(fields.nearest(0, crowd::tileOf(spot)), expected[at]);
      }
    }
  }
}

}  // namespace
}  // namespace pincer::test
