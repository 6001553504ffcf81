#pragma once

#include "planner/motion/timed_search.hpp"

namespace pincer::motion {

/// A valid walk that makes for the cell which `guide` has at each tick, and leaves it only where it must.
Pausable<std::optional<Walk>> shadow(const Obligations& obligations, Path guide, std::int64_t until);

}  // namespace pincer::motion
