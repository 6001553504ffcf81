#pragma once

#include "planner/crowd/crowd.hpp"

namespace pincer::crowd {

/// Draws each path again among the others until none gains, so that no unit steps aside for nobody.
/// Leaves them as they were if it throws Stopped.
Pausable<> tidy(const Crowd& crowd, TileFields& fields, Random& random, std::vector<TilePath>& paths);

}  // namespace pincer::crowd
