// Finds each unit of a `go` a goal cell of its own.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "live/groups/errands.hpp"
#include "live/groups/nearest_cells.hpp"

namespace pincer::live {

/// Whether no other unit has a claim on the cell.
using Unclaimed = std::function<bool(Vertex)>;

inline bool isWater(const Board& board, Vertex vertex) {
  return board.map().at(board.graph().cellOf(vertex)) == Map::kWater;
}

/// The place's cell nearest to its middle that a unit could stay on, or else the middle.
Vertex middleOf(const Board& board, const Region& place);
/// Of equals, the one on the side of `from`. Nowhere if the map is all wall.
Vertex nearestGround(const Board& board, Cell cell, Cell from);
/// The first from `origin` that a unit could stay on. Nowhere if there is none.
Vertex nearestFree(const Board& board, NearestCells& nearest, Vertex origin, const Unclaimed& unclaimed);

/// Whether the walk between them is not much longer than the beeline. `nearest` has begun at `origin`.
bool onTheSameSide(const Board& board, NearestCells& nearest, Cell origin, Cell cell);

struct Slots {
  /// In the order of the units. Nowhere for those that there is no room for. If the group is shut out of the
  /// leader's cell, those have that cell for now.
  std::vector<Vertex> goals;
  int radius = 0;        ///< The most steps from the leader's cell to any of them.
  bool matched = false;  ///< Otherwise it is still open who takes which.
};

/// For an errand with a shape. A unit whose own cell will not do follows the leader, and takes the free one
/// nearest to that. `former` has the units' goals if the errand is repeated, and they keep those that still
/// do.
Slots slotsFor(const Board& board, NearestCells& nearest, const Errand& errand, std::span<const int> units,
               std::span<const Vertex> former, const Unclaimed& unclaimed);

}  // namespace pincer::live
