#pragma once

#include <vector>

#include "grid/map.hpp"

namespace pincer {

/// A unit's cell at every tick from 0 to the last.
using Path = std::vector<Cell>;

struct Plan {
  int lastTick = 0;
  std::vector<Path> paths;   ///< One for each of the scenario's units, in their order.
  std::vector<int> moments;  ///< The first tick of each of its moments.
  /// Only in the trace of a live run: the tick at which each order was given, or -1. It may be empty if no
  /// order waits for an event.
  std::vector<int> orders;

  bool operator==(const Plan&) const = default;
};

}  // namespace pincer
