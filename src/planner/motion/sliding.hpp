// Betters a route in about the time that it takes to read it. Each straight run is slid sideways: a little,
// to get clear of a wall, or so far that a run beside it vanishes. That never adds a turn.
#pragma once

#include "planner/motion/obligations.hpp"
#include "planner/motion/taste.hpp"

namespace pincer::motion {

/// The unit walks it at about these ticks. Its ends stay where they are.
Route slideRuns(const Obligations& obligations, Taste taste, std::span<const Cell> route, TickRange ticks);

}  // namespace pincer::motion
