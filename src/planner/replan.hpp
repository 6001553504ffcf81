#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/knots.hpp"
#include "planner/planner.hpp"

namespace pincer {

/// The earlier plan's paths as guesses for the units of the same name. A unit is frozen if nothing about it,
/// its rules or the map has changed, so that its path is known to hold among the other frozen ones.
Guess carryOver(const Precedent& earlier, const Scenario& scenario);

/// Plans only the units that are not frozen, and then those tied to them as well. None if that is not enough.
Pausable<std::optional<Plan>> planAroundFrozen(tactical::Context& context, std::span<const int> rules,
                                               const Guess& guess, int lastTick);

}  // namespace pincer
