#pragma once

#include <vector>

#include "planner/paper/specification.hpp"

namespace pincer::paper {

/// A movement that a unit has to make.
struct Leg {
  const Demand* demand = nullptr;
  Box bounds;                       ///< Of its valid positions.
  std::vector<Cell> planningNodes;  ///< The cells to steer for, in the order to try them. Never empty.
  /// A unit that is early goes on to the planning node, and does not wait on the first valid position.
  bool allTheWay = false;
  int rounds = 1;  ///< After so many, it has nothing new to offer.
};

/// Section III.D. There is at least one `valid` position. Each `round` after the first takes the unit all the
/// way to another planning node.
Leg legOf(const Scenario& scenario, const Demand& movement, const std::vector<Cell>& valid, int round);

}  // namespace pincer::paper
