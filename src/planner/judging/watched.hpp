// How much of the time each cell of a level is watched.
#pragma once

#include <vector>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// The units that some rule hides from, and the fixed ones that have a `sight` or a `cone`.
std::vector<int> watchersOf(const Scenario& scenario);

struct Watched {
  /// So many count: up to the horizon, or else until the routes and doors repeat, but at most
  /// kMostWatchedTicks.
  int ticks = 0;
  std::vector<int> watchers;  ///< Those that it has counted.
  /// Row by row: at how many of these ticks a unit on the cell would be seen. 0 where none can stand.
  std::vector<int> seenTicks;
};

inline constexpr int kMostWatchedTicks = 2400;

/// The plan, which may be null, gives the paths of planned watchers and the moments that open doors. Without
/// one, those watchers are left out and those doors stay shut. Throws Stopped if the views take too much
/// memory.
Watched watchedCells(const Scenario& scenario, const Plan* plan);

}  // namespace pincer
