#pragma once

#include <span>
#include <vector>

#include "grid/map.hpp"

namespace pincer::live {

/// Up to this many, matchSlots() leaves no two straight lines crossing.
inline constexpr int kMostMatchedExactly = 64;

/// Reorders the slots, of which there are as many as starts, so that each start has the one at its index.
/// A larger group keeps its ranks and files. Returns the work that it took, in expansions of A*.
int matchSlots(std::span<const Cell> starts, std::vector<Cell>& slots);

/// Whether two segments cross at a point inside both.
bool cross(Cell a, Cell aEnd, Cell b, Cell bEnd);

}  // namespace pincer::live
