// What `wander` adds to `stay`: short walks to random cells, with pauses between them.
#pragma once

#include "planner/motion/draft.hpp"

namespace pincer::motion {

/// Fills the times at which wanderers would stand about, up to that tick. All units are placed, before and
/// after.
Pausable<> addStrolls(Draft& draft, int lastTick);

}  // namespace pincer::motion
