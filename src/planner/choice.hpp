// Chooses between the crowd planner and the planners for tied units.
#pragma once

#include <optional>
#include <span>

#include "planner/knots.hpp"

namespace pincer {

struct FoundPlan {
  std::optional<Plan> plan;                ///< None when it is proved that there is none.
  std::optional<std::int64_t> lowerBound;  ///< Of a crowd's cost.
};

/// Plans for the given rules, keeping paths of the guess where they serve. Throws Stopped if it finds no
/// answer.
Pausable<FoundPlan> findPlan(tactical::Context& context, std::span<const int> rules, const Guess& guess);

}  // namespace pincer
