#pragma once

#include <vector>

#include "check/checker.hpp"
#include "check/ground.hpp"

namespace pincer::check {

/// Steps, routes, doors and collisions of a plan whose shape is right.
std::vector<Fault> movementFaults(const Scenario& scenario, const Plan& plan, Mode mode);

/// Where a scripted unit is at every tick up to its last step, or up to `lastTick` if that comes first.
/// A patrol has no last step.
Path scriptedPath(const Scenario& scenario, const Unit& unit, int lastTick);

}  // namespace pincer::check
