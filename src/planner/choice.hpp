// Chooses between the tactical planner and the crowd planner.
#pragma once

#include <optional>
#include <span>

#include "planner/tactical/context.hpp"

namespace pincer {

struct FoundPlan {
  std::optional<Plan> plan;                ///< None when it is proved that there is none.
  std::optional<std::int64_t> lowerBound;  ///< Of a crowd's cost.
};

/// Plans for the given rules, keeping paths of `guesses` where they serve. Throws Stopped if it finds no
/// answer.
FoundPlan findPlan(tactical::Context& context, std::span<const int> rules,
                   const std::vector<Path>& guesses = {});

}  // namespace pincer
