// The checker's own reading of routes, one beat at a time.
#pragma once

#include <vector>

#include "check/ground.hpp"
#include "scenario/plan.hpp"

namespace pincer::check {

bool hasBeat(const Unit& unit, std::int64_t tick, int rate);

/// A scripted unit's cell at every tick up to its last step or to `lastTick`, if nothing holds it up.
Path quickestRoute(const Scenario& scenario, const Ground& ground, const Unit& unit, int lastTick);

/// The bearing that any unit faces at each tick of its path.
std::vector<int> facingsOn(const Scenario& scenario, const Ground& ground, const Unit& unit,
                           const Path& path);

}  // namespace pincer::check
