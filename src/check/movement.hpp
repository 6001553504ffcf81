#pragma once

#include <vector>

#include "check/checker.hpp"

namespace pincer::check {

/// Steps, routes, doors and collisions of a plan whose shape is right.
std::vector<Fault> movementFaults(const Scenario& scenario, const Plan& plan);

bool doorClosed(const Door& door, int tick, int rate);

/// Where a scripted unit is at every tick up to its last step, or up to `lastTick` if that comes first.
Path scriptedPath(const Scenario& scenario, const Unit& unit, int lastTick);

}  // namespace pincer::check
