#include "search/path_search.hpp"

#include <gtest/gtest.h>

#include "search/random_terrain.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using search::Algorithm;
using search::PathSearch;
using search::Spot;
using search::Terrain;
using Outcome = PathSearch::Outcome;
using Price = RandomTerrain::Price;

constexpr std::array kAlgorithms{Algorithm::Bfs, Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Jps};
constexpr int kPlenty = 1'000'000;

Outcome finish(PathSearch& search, const Terrain& terrain, const search::Query& query, int slice = kPlenty) {
  search.begin(terrain, query);
  Outcome outcome = Outcome::Searching;
  while (outcome == Outcome::Searching) {
    int work = slice;
    outcome = search.advance(terrain, work);
  }
  return outcome;
}

/// Fails the test at an illegal step.
Price walk(const RandomTerrain& ground, const Terrain& terrain, Cell from, const std::vector<Spot>& steps,
           search::Metric metric) {
  Price total;
  for (const Spot spot : steps) {
    const std::optional<Price> price = ground.step(from, terrain.cellOf(spot), metric);
    EXPECT_TRUE(price.has_value());
    total = {total.first + price.value_or(Price{}).first, total.second + price.value_or(Price{}).second};
    from = terrain.cellOf(spot);
  }
  return total;
}

void expectNearest(const RandomTerrain& ground, const Terrain& terrain, const PathSearch& search,
                   const std::map<Cell, Price>& prices) {
  const Cell start = terrain.cellOf(search.query().start);
  const Cell goal = terrain.cellOf(search.query().goal);
  int nearest = search::squaredDistance(start, goal);
  for (const auto& [cell, price] : prices) {
    if (price.first == 0) nearest = std::min(nearest, search::squaredDistance(cell, goal));
  }
  const std::vector<Spot> steps = search.nearestPath(terrain);
  EXPECT_EQ(walk(ground, terrain, start, steps, search.query().metric).first, 0);
  EXPECT_EQ(search::squaredDistance(steps.empty() ? start : terrain.cellOf(steps.back()), goal), nearest);
}

void expectBest(const RandomTerrain& ground, const Terrain& terrain, const PathSearch& search, Price best,
                bool weighs) {
  const search::Query& query = search.query();
  const std::vector<Spot> steps = search.path(terrain);
  const Price price = walk(ground, terrain, terrain.cellOf(query.start), steps, query.metric);
  EXPECT_EQ(steps.empty() ? query.start : steps.back(), query.goal);
  EXPECT_EQ(price.first, best.first);
  EXPECT_EQ(search::costOf(terrain, query.start, steps, query.metric, query.tolls), price.second);
  EXPECT_EQ(price.second, weighs ? best.second : std::max(price.second, best.second));
}

TEST(PathSearch, EveryAlgorithmMatchesAPlainReference) {
  PathSearch search;
  std::map<Outcome, int> outcomes;
  std::map<int, int> jumped;
  for (int seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(seed);
    const Features features = featuresOf(seed);
    RandomTerrain ground(seed, features);
    const Terrain terrain = ground.terrain();
    const search::Metric metric =
        std::array{search::kBeats, search::kLengths, search::Metric{1, 1}}.at(seed % 7 % 3);
    const Cell start = ground.anyFloor();
    const Cell goal = ground.anyFloor();
    const std::map<Cell, Price> prices = ground.prices(start, metric);
    const Outcome due = !prices.contains(goal)      ? Outcome::WalledOff
                        : prices.at(goal).first > 0 ? Outcome::Barred
                                                    : Outcome::Found;
    ++outcomes[due];
    const bool uniform = !features.slow && !features.tolls && (features.moves == 4 || metric.diagonal == 1);
    for (const Algorithm algorithm : kAlgorithms) {
      ASSERT_EQ(finish(search, terrain,
                       {terrain.spotOf(start), terrain.spotOf(goal), algorithm, metric, ground.tolls()}),
                due);
      if (due != Outcome::Found) expectNearest(ground, terrain, search, prices);
      if (due != Outcome::WalledOff) {
        expectBest(ground, terrain, search, prices.at(goal), uniform || algorithm != Algorithm::Bfs);
      }
    }
    const bool jumps = due == Outcome::Found && search::jumpPointsApply(terrain, ground.tolls());
    EXPECT_EQ(search.query().algorithm, jumps ? Algorithm::Jps : Algorithm::AStar);
    jumped[features.moves] += jumps ? 1 : 0;
  }
  for (const Outcome outcome : {Outcome::Found, Outcome::Barred, Outcome::WalledOff}) {
    EXPECT_GT(outcomes[outcome], 50);
  }
  EXPECT_GT(std::min(jumped[4], jumped[8]), 150);
}

TEST(PathSearch, SlicingChangesNothing) {
  for (int seed = 0; seed < 200; ++seed) {
    RandomTerrain ground(seed, featuresOf(seed));
    const Terrain terrain = ground.terrain();
    for (const Algorithm algorithm : kAlgorithms) {
      const search::Query query{terrain.spotOf(ground.anyFloor()), terrain.spotOf(ground.anyFloor()),
                                algorithm, search::kBeats, ground.tolls()};
      const auto resultWith = [&](int slice) {
        PathSearch search;
        const Outcome outcome = finish(search, terrain, query, slice);
        return std::tuple(outcome, search.expansions(),
                          outcome == Outcome::WalledOff ? search.nearestPath(terrain) : search.path(terrain));
      };
      for (const int slice : {1, 2, 3, 17}) EXPECT_EQ(resultWith(slice), resultWith(kPlenty)) << seed;
    }
  }
}

TEST(PathSearch, DoesOneExpansionForEachUnitOfWork) {
  const Terrain terrain(parsed(openMap(20, 20)).map, 4);
  PathSearch search;
  search.begin(terrain, {terrain.spotOf({0, 0}), terrain.spotOf({19, 19}), Algorithm::Dijkstra});
  for (int work : {0, 25}) {
    const int given = work;
    EXPECT_EQ(search.advance(terrain, work), Outcome::Searching);
    EXPECT_EQ(search.expansions(), given);
    EXPECT_EQ(work, 0);
  }
}

TEST(PathSearch, EachAlgorithmExpandsLessThanTheOneBefore) {
  const Terrain terrain(parsed(mapOf("............/......#...../......#...../......#...../............")).map,
                        8);
  std::vector<std::int64_t> expansions;
  for (const Algorithm algorithm : {Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Jps}) {
    PathSearch search;
    finish(search, terrain, {terrain.spotOf({0, 2}), terrain.spotOf({11, 2}), algorithm, search::kLengths});
    expansions.push_back(search.expansions());
  }
  EXPECT_GT(expansions[0], expansions[1]);
  EXPECT_GT(expansions[1], expansions[2]);
}

TEST(PathSearch, SeesWallsComeAndGo) {
  Terrain terrain(parsed(openMap(5, 1)).map, 8);
  const search::Query query{terrain.spotOf({0, 0}), terrain.spotOf({4, 0}), Algorithm::Jps};
  PathSearch search;
  terrain.setGround(terrain.spotOf({3, 0}), Map::kWall);
  terrain.setGround(query.start, Map::kWall);
  EXPECT_EQ(finish(search, terrain, query), Outcome::WalledOff);
  EXPECT_EQ(search.nearestPath(terrain), (std::vector{terrain.spotOf({1, 0}), terrain.spotOf({2, 0})}));
  terrain.setGround(terrain.spotOf({3, 0}), Map::kFloor);
  EXPECT_EQ(finish(search, terrain, query), Outcome::Found);
}

}  // namespace
}  // namespace pincer::test
