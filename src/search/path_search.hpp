// One resumable best-first loop, which is BFS, Dijkstra's algorithm, A* or Jump Point Search by its key and
// its successors.
#pragma once

#include <cstdint>
#include <vector>

#include "search/listener.hpp"
#include "search/open_list.hpp"
#include "search/terrain.hpp"

namespace pincer::search {

enum class Algorithm : std::uint8_t { Bfs, Dijkstra, AStar, Jps };

/// What a step costs. Slow ground and tolls add `straight` for each further beat.
struct Metric {
  Cost straight = 0;
  Cost diagonal = 0;
};

/// As units move: a diagonal takes one beat. It only loses ties, which keeps paths from zigzagging.
inline constexpr Metric kBeats{1 << 20, (1 << 20) + 1};
/// True lengths: a diagonal is the square root of 2, to nine digits.
inline constexpr Metric kLengths{1 << 30, 1'518'500'250};

struct Query {
  Spot start = kNowhere;
  Spot goal = kNowhere;
  Algorithm algorithm = Algorithm::AStar;
  Metric metric = kBeats;
  std::vector<int> tolls;
  bool ontoParked = false;  ///< The goal is a unit, so it does not bar the way by being parked.
  int weight = 1;           ///< Of the heuristic. Above 1, a path may cost up to that many times the least.
  Listener* listener = nullptr;
};

/// Its pruning holds only if all steps cost alike and whatever blocks a cell blocks its corners too.
bool jumpPointsApply(const Terrain& terrain, Tolls tolls);

class PathSearch {
 public:
  enum class Outcome : std::uint8_t {
    Searching,
    Found,
    Barred,    ///< Every path passes a shut door or a parked unit. path() passes the fewest.
    WalledOff  ///< There is no path even through those.
  };

  /// A* stands in for JPS where that does not apply, or finds nothing and so cannot say what is in the way.
  void begin(const Terrain& terrain, Query query);
  /// Goes on while there is `work` left, of which an expansion takes 1. A long jump may overdraw it.
  Outcome advance(const Terrain& terrain, int& work);

  [[nodiscard]] const Query& query() const { return query_; }
  /// Every step after the start, up to the goal.
  [[nodiscard]] std::vector<Spot> path(const Terrain& terrain) const { return pathTo(terrain, query_.goal); }
  /// Unless it was found: likewise up to the cell that comes nearest to the goal without passing anything
  /// shut.
  [[nodiscard]] std::vector<Spot> nearestPath(const Terrain& terrain) const {
    return pathTo(terrain, nearest_);
  }
  [[nodiscard]] std::int64_t expansions() const { return expansions_; }
  /// Of the heuristic, by A* and JPS.
  [[nodiscard]] std::int64_t evaluations() const { return reached_; }
  [[nodiscard]] std::int64_t bytes() const;

 private:
  struct Node {
    Cost cost = 0;
    Spot parent = kNowhere;
    std::uint32_t visit = 0;  ///< The search that last touched it, so that nothing needs clearing.
  };

  void restart(const Terrain& terrain);
  void reach(const Terrain& terrain, Spot spot, Cell cell, Spot parent, Cost cost);
  void expandSteps(const Terrain& terrain, Spot parent, Cell cell);
  int expandJumps(const Terrain& terrain, Spot parent, Cell cell);
  [[nodiscard]] Cost lengthOf(const Terrain& terrain, Cell offset) const;
  [[nodiscard]] std::vector<Spot> pathTo(const Terrain& terrain, Spot end) const;

  Query query_;
  Cell startCell_;
  Cell goalCell_;
  std::vector<Node> nodes_;
  OpenList open_;
  std::uint32_t visit_ = 0;  ///< Marks open nodes; one more marks closed ones.
  std::uint32_t reached_ = 0;
  Spot nearest_ = kNowhere;
  int nearestSquared_ = 0;
  std::int64_t expansions_ = 0;
};

/// What walking from `start` along the steps costs, with anything shut counted as open.
Cost costOf(const Terrain& terrain, Spot start, std::span<const Spot> steps, Metric metric, Tolls tolls);

}  // namespace pincer::search
