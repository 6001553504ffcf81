#include "search/pibt.hpp"

#include <gtest/gtest.h>

#include "search/random_graph.hpp"

namespace pincer::test {
namespace {

TEST(Pibt, StepsAPackedCrowdWithoutCollisionsWhateverItPrefers) {
  std::size_t longestChain = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const RandomGraph ground(seed, {.moves = seed % 2 == 0 ? 4 : 8});
    const Graph graph = ground.graph();
    Random random(seed);
    std::vector<Cell> cells;
    std::ranges::copy_if(ground.floor(), std::back_inserter(cells),
                         [&](Cell) { return random.below(8) > 0; });
    const int units = static_cast<int>(cells.size());
    search::TickReservations<> table(graph.vertices(), units);
    search::Pibt pibt;
    const auto rank = [&](int unit, int, search::RankedSteps& steps) {
      graph.forExits(table.from(unit), [&](Vertex, int direction) {
        steps.add(random.below(100) << search::RankedSteps::kDirectionBits | direction);
      });
    };
    for (int tick = 0; tick < 5; ++tick) {
      for (int unit = 0; unit < units; ++unit) table.place(unit, graph.vertexOf(cells[unit]));
      for (int unit = 0; unit < units; ++unit) {
        if (table.decided(unit)) continue;
        longestChain = std::max(longestChain,
                                pibt.push(graph, table, unit, rank, [](int, Vertex) { return true; }).size());
      }
      const std::vector<Cell> before = cells;
      std::ranges::transform(table.to(), cells.begin(), [&](Vertex vertex) { return graph.cellOf(vertex); });
      for (int unit = 0; unit < units; ++unit) {
        for (int other = 0; other < unit; ++other) {
          ASSERT_FALSE(collide(before[unit], cells[unit], before[other], cells[other])) << seed;
        }
      }
      table.clear();
    }
  }
  EXPECT_GT(longestChain, 5);
}

}  // namespace
}  // namespace pincer::test
