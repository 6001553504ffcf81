#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "planner/paper/specification.hpp"

namespace pincer::paper {

/// The start of a path, and the beats that slow ground still holds the unit for at its end.
struct Progress {
  Path path;
  int owed = 0;
};

/// Section III.D: A* over cells and ticks, which refuses a node that terrain, another unit or an interaction
/// rule forbids.
class TimedAStar {
 public:
  /// `paths` are those of the units that have had their turn; the others are empty.
  TimedAStar(const tactical::World& world, const std::vector<Path>& paths, Stages& stages);

  [[nodiscard]] bool accessible(const std::vector<Demand>& demands, Cell cell, int tick) const;

  /// Heads for the planning node, and ends on any cell that meets `goal` in time; without one, at the
  /// horizon.
  std::optional<Progress> extend(int unit, const std::vector<Demand>& demands, const Progress& from,
                                 const Demand* goal, Cell planningNode);

 private:
  struct Node {
    Cell cell;
    int tick = 0;
    int owed = 0;
    int steps = 0;
    int parent = -1;
  };

  [[nodiscard]] bool meetsHeadOn(Cell from, Cell to, int tick) const;
  bool firstVisit(const Node& node);

  const tactical::World& world_;
  const Scenario& scenario_;
  const std::vector<Path>& paths_;
  Stages& stages_;
  std::set<std::pair<Cell, int>> closedDoors_;
  std::vector<Node> nodes_;
  std::vector<int>
      visitedIn_;  ///< The number of the last search to reach each state, so none needs clearing.
  int search_ = 0;
};

}  // namespace pincer::paper
