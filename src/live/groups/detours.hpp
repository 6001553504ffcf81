#pragma once

#include <functional>

#include "live/groups/walkers.hpp"

namespace pincer::live {

/// Another way round the next stretch of a unit's way.
struct Detour {
  int joins = 0;  ///< The step of the way on which it ends.
  int extra = 0;  ///< The beats that it may take on top of those that it replaces.
  int work = 0;   ///< The most that the search may take of the tick's.
  std::function<bool(Vertex from, Vertex to)> barred;
};

/// Searches by A*, and puts the unit on the detour if there is one. Returns whether there is.
bool takeDetour(Turn& turn, Walkers& walkers, int unit, const Detour& detour);

}  // namespace pincer::live
