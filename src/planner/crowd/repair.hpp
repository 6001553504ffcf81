#pragma once

#include "planner/crowd/crowd.hpp"

namespace pincer::crowd {

/// Keeps the paths that will do, and finds new ones for the other units, moving aside whoever is in their
/// way. Returns false when that stops making headway, which proves nothing.
Pausable<bool> repair(const Crowd& crowd, TileFields& fields, Random& random, std::vector<TilePath>& paths,
                      int lastTick);

}  // namespace pincer::crowd
