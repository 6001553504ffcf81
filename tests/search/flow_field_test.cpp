#include "search/flow_field.hpp"

#include <gtest/gtest.h>

#include "search/random_terrain.hpp"

namespace pincer::test {
namespace {

using search::FlowField;
using search::PathSearch;
using search::Spot;
using search::Terrain;
using Outcome = PathSearch::Outcome;

void flood(FlowField& field, const Terrain& terrain, int slice) {
  for (int work = slice; field.advance(terrain, work);) work = slice;
}

/// Dijkstra's outcome, and its path's beats.
std::pair<Outcome, search::Cost> dijkstra(const Terrain& terrain, Spot start, Spot goal,
                                          const std::vector<int>& tolls) {
  constexpr search::Metric kWholeBeats{1, 1};
  PathSearch search;
  search.begin(terrain, {start, goal, search::Algorithm::Dijkstra, kWholeBeats, tolls});
  int work = terrain.spots();
  const Outcome outcome = search.advance(terrain, work);
  if (outcome == Outcome::WalledOff) return {outcome, 0};
  return {outcome, search::costOf(terrain, start, search.path(terrain), kWholeBeats, tolls)};
}

TEST(FlowField, MatchesDijkstra) {
  int barred = 0;
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    RandomTerrain ground(seed, featuresOf(seed));
    const Terrain terrain = ground.terrain();
    const Spot goal = terrain.spotOf(ground.anyFloor());
    // The field counts its goal as open and free of toll.
    if (ground.toll(terrain.cellOf(goal)) != 0) continue;
    FlowField field(terrain, goal, ground.tolls());
    flood(field, terrain, 1 + seed % 9);
    for (const Cell cell : ground.floor()) {
      const Spot spot = terrain.spotOf(cell);
      const auto [outcome, beats] = dijkstra(terrain, spot, goal, ground.tolls());
      EXPECT_EQ(field.at(spot), outcome == Outcome::Found ? beats : FlowField::kUnreached);
      if (outcome == Outcome::Barred) ++barred;
    }
  }
  EXPECT_GT(barred, 50);
}

TEST(FlowField, LeadsCellsThatAreWalledOffToANewSeed) {
  int led = 0;
  for (int seed = 0; seed < 150; ++seed) {
    RandomTerrain ground(seed, {.moves = seed % 2 == 0 ? 4 : 8, .slow = seed % 3 == 0});
    const Terrain terrain = ground.terrain();
    FlowField field(terrain, terrain.spotOf(ground.anyFloor()), {});
    flood(field, terrain, 5);
    const Spot standIn = terrain.spotOf(ground.anyFloor());
    if (field.at(standIn) != FlowField::kUnreached || terrain.ground(standIn) > 1) continue;
    const FlowField before = field;
    field.reseed(standIn);
    flood(field, terrain, 5);
    EXPECT_GE(field.at(standIn), FlowField::kCutOff);
    for (const Cell cell : ground.floor()) {
      const Spot spot = terrain.spotOf(cell);
      const auto [outcome, beats] = dijkstra(terrain, spot, standIn, {});
      EXPECT_EQ(field.at(spot), outcome == Outcome::Found ? field.at(standIn) + beats : before.at(spot))
          << seed;
      led += outcome == Outcome::Found ? 1 : 0;
    }
  }
  EXPECT_GT(led, 50);
}

}  // namespace
}  // namespace pincer::test
