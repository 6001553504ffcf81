// Finds each unit of a `go` a goal cell of its own.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "live/groups/nearest_cells.hpp"

namespace pincer::live {

/// Whether no other unit has a claim on the cell.
using Unclaimed = std::function<bool(Vertex)>;

/// The place's cell nearest to its middle that a unit could stay on, or else the middle.
Vertex middleOf(const Board& board, const Region& place);
/// Of equals, the one on the side of `from`. Nowhere if the map is all wall.
Vertex nearestGround(const Board& board, Cell cell, Cell from);
/// The first from `origin` that a unit could stay on. Nowhere if there is none.
Vertex nearestFree(const Board& board, NearestCells& nearest, Vertex origin, const Unclaimed& unclaimed);

struct Slots {
  std::vector<Vertex> goals;  ///< In the order of the units. Nowhere for those that there is no room for.
  int radius = 0;             ///< The most steps from the leader's cell to any of them.
  bool keptOffsets = false;   ///< Otherwise it is still open who takes which.
};

/// For two or more units. A unit whose own cell will not do follows the leader, and takes the free one
/// nearest to that.
Slots slotsFor(const Board& board, NearestCells& nearest, const Order& order, Vertex leader,
               std::span<const int> units, const Unclaimed& unclaimed);

}  // namespace pincer::live
