// Redraws a plan's paths as `style natural` and `seed` ask.
#pragma once

#include "planner/motion/draft.hpp"

namespace pincer::motion {

/// All units are placed, before and after. Each gets an even pace, and searches for better routes and around
/// obstacles take about `work` in all. Returns the units that walk, but for which the seed has brought no way
/// that is visibly another.
Pausable<std::vector<int>> direct(Draft& draft, std::int64_t work);

}  // namespace pincer::motion
