// A pin turns a planned path into a route, so that the planner leaves it as it is.
#pragma once

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// Afterwards the unit's route takes the same steps at the same ticks. They must be legal for it.
void pin(Scenario& scenario, int unit, const Path& path);

/// Leaves its path to the planner, whether it was pinned or scripted by hand.
void dropRoute(Unit& unit);

/// Then its cone plays no part in a plan. A pin does not change that, or it could spoil the plan that it
/// keeps.
inline bool turnsFreely(const Unit& unit) {
  return unit.speed > 0 && (!unit.scripted || unit.pinned);
}

}  // namespace pincer
