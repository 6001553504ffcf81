#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "planner/paper/specification.hpp"

namespace pincer::paper {

/// What forbids a node: doors, the units that have had their turn, and the rules that hold at every tick.
class Obstacles {
 public:
  /// The paths of units still to be planned are empty.
  Obstacles(const tactical::Context& context, const std::vector<Path>& paths);

  [[nodiscard]] std::optional<Blocker> at(const std::vector<Demand>& demands, Cell cell, int tick) const;
  /// A unit that the step would meet head on.
  [[nodiscard]] std::optional<Blocker> oncoming(Cell from, Cell to, int tick) const;

 private:
  const std::vector<Path>& paths_;
  std::set<std::pair<Cell, int>> closedDoors_;
};

}  // namespace pincer::paper
