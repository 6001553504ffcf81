// Redraws a plan's paths as `style natural` and `seed` ask.
#pragma once

#include "planner/motion/draft.hpp"

namespace pincer::motion {

/// All units are placed, before and after. Each gets an even pace, and searches for better routes and around
/// obstacles take about `work` in all.
Pausable<> direct(Draft& draft, std::int64_t work);

}  // namespace pincer::motion
