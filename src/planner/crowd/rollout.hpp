// PIBT tick after tick, for a crowd with doors, constrained units, slow ground, mixed speeds or several
// tasks.
#pragma once

#include "planner/crowd/crowd.hpp"

namespace pincer::crowd {

/// Paths that are free of collisions as far as it could help. It does not look far ahead, so some may be
/// late, break a restriction, or stop short; a unit that found no step at all has none.
Pausable<std::vector<TilePath>> rollOut(const Crowd& crowd, TileFields& fields, Random& random);

}  // namespace pincer::crowd
