#pragma once

#include "planner/tactical/repair.hpp"

namespace pincer::tactical {

/// Makes the repair's plan look natural: afterwards no unit, with the others as they are, could come to rest
/// sooner or in fewer steps, or leave out a loop or its last steps. The paths are a plan at every point on
/// the way. `root` is the propagator's state before any choice was made.
Pausable<> tidy(const Problem& problem, Propagator& propagator, const Propagator::Checkpoint& root,
                Repair& repair);

/// The same for a plan from another planner, as far as a fixed amount of work goes.
Pausable<> tidyPlan(Context& context, std::span<const int> rules, Plan& plan);

/// Fixes the scheduled timings to the earliest that the paths of a plan allow, and propagates that.
Pausable<bool> pinTimings(const Problem& problem, Propagator& propagator, const std::vector<Path>& paths);

}  // namespace pincer::tactical
