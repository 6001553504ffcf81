// Finds the distance from every cell of a map to one, on a Graph and on Tiles. This is the
// measurement for which the crowd planner keeps distance fields of its own.
#include "fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "grid/distance_field.hpp"
#include "grid/tile_fields.hpp"

namespace pincer {
namespace {

/// `fill(goal, from)` returns a distance. Gives the ms that a field takes, and the sum of those distances.
template <typename Fill>
std::pair<double, std::int64_t> timeFields(std::span<const Cell> goals, const Fill& fill) {
  std::int64_t sum = 0;
  const auto began = std::chrono::steady_clock::now();
  for (std::size_t index = 1; index < goals.size(); ++index) sum += fill(goals[index], goals[index - 1]);
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - began;
  return {time.count() / static_cast<double>(goals.size() - 1), sum};
}

}  // namespace

bool measureFields(const std::string& name, const Map& map, std::span<const Cell> goals) {
  const MovementClass movement(map, kStraightSteps);
  const Graph graph(movement);
  const Tiles tiles(movement);
  const auto [byGraph, graphSum] = timeFields(goals, [&](Cell goal, Cell from) {
    DistanceField field(graph, graph.vertexOf(goal), {});
    int work = std::numeric_limits<int>::max();
    field.advance(graph, work);
    return std::min(field.at(graph.vertexOf(from)), kNever);
  });
  const auto [byTiles, tilesSum] = timeFields(goals, [&](Cell goal, Cell from) {
    // A target that several units share is filled to the end.
    const std::array targets{Target{.only = tiles.vertexOf(goal), .users = 2}};
    Budget budget;
    return TileFields(tiles, std::span(&tiles.passable(), 1), targets, budget)
        .distance(0, tiles.vertexOf(from));
  });
  fmt::print("| {} | {:.3f} | {:.3f} | {:.1f} |\n", name, byGraph, byTiles, byGraph / byTiles);
  return graphSum == tilesSum;
}

}  // namespace pincer
