#pragma once

#include <optional>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer::test {

/// Some valid plan, or none if there is none. Without a horizon, it tries every last tick up to `longest`.
/// It searches the joint states of up to four units and uses no planner: the checker says which steps are
/// legal, which collide, what a rule's window is, and whether its conditions hold on given cells.
std::optional<Plan> planByExhaustiveSearch(const Scenario& scenario, int longest = 0);

}  // namespace pincer::test
