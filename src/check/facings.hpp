// The facings that a plan's exports give: those that the checker has judged it by.
#pragma once

#include <vector>

#include "check/ground.hpp"
#include "scenario/plan.hpp"

namespace pincer {

/// For each unit: whether it has a cone or a look, or a `side` counts from it.
std::vector<bool> whoseFacingMatters(const Scenario& scenario);

/// Each unit's bearing at every tick, from 0 to 359. Empty if nobody's matters.
std::vector<std::vector<int>> facingsIn(const Scenario& scenario, const Plan& plan,
                                        check::Mode mode = check::Mode::Plan);

}  // namespace pincer
