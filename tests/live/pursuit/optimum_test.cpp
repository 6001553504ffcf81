// The benchmark's yardsticks against the live world, and our hunter against them.
#include <gtest/gtest.h>

#include <map>

#include "bench/pursuit/evader.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using bench::Arena;
using bench::Optimum;

Arena village() {
  return {"village",
          parsed(mapOf("............../.##..####..#../.##.....#..#../......#......./"
                       "..###.#..###../..#......#..../..#..##....##./.....##..#..../.........#...."))
              .map};
}

TEST(PursuitOptimum, KnowsTheClassicResults) {
  const auto ticks = [](const std::string& rows, int hunterSpeed, Cell hunter, Cell prey) {
    const Graph graph(MovementClass(parsed(mapOf(rows)).map, kStraightSteps));
    return Optimum(graph, hunterSpeed, 1, hunterSpeed).ticksLeft(0, hunter, prey);
  };
  EXPECT_EQ(ticks("..........", 1, {0, 0}, {4, 0}), 8);
  const std::string ring = "...../.###./.###./.....";
  EXPECT_EQ(ticks(ring, 1, {0, 0}, {4, 3}), Optimum::kNever);
  // The gap of 7 closes by one in every second tick, down to 1.
  EXPECT_EQ(ticks(ring, 2, {0, 0}, {4, 3}), 11);
}

TEST(PursuitOptimum, BoundsEveryHunterAndOursComesWithinATenth) {
  const Arena arena = village();
  const Optimum optimum(Graph(MovementClass(arena.map, kStraightSteps)), 3, 2, 3);
  Random random(1);
  bench::Chase chase{arena.starts(random, 2)};
  bench::Evader evader(arena, chase);
  int value = 0;
  std::map<std::string, int> ofPerfect;
  std::map<std::string, int> ofEvader;
  for (int round = 0; round < 40; ++round) {
    chase.starts = arena.starts(random, 2);
    const int best = optimum.ticksLeft(0, chase.starts[1], chase.starts[0]);
    const int fewest = evader.fewestTicks(chase.starts[1], chase.starts[0]).value();
    const int guaranteed = evader.ticksAgainst(optimum, chase.starts[1], chase.starts[0]);
    EXPECT_LE(fewest, guaranteed);
    EXPECT_LE(guaranteed, best);
    value += best;
    for (const std::string hunter : {"cutoff", "tao", "astar", "trail"}) {
      chase.hunt = "by " + hunter;
      chase.flee = "by user";
      const int ticks = play(arena, chase, &optimum).ticks;
      EXPECT_GE(ticks, best) << hunter;
      ofPerfect[hunter] += ticks;
      chase.flee = "by trailmax";
      const bench::Outcome outcome = play(arena, chase);
      EXPECT_TRUE(outcome.caught && evader.explains(chase, outcome)) << hunter;
      EXPECT_GE(outcome.ticks, fewest) << hunter;
      ofEvader[hunter] += outcome.ticks;
    }
  }
  EXPECT_LE(10 * ofPerfect["cutoff"], 11 * value);
  EXPECT_LT(ofEvader["cutoff"], ofEvader["astar"]);
  EXPECT_LT(ofEvader["cutoff"], ofEvader["tao"]);
}

}  // namespace
}  // namespace pincer::test
