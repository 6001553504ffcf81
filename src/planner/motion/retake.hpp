// Another take for units that are too closely bound for one path at a time to change: the scene is planned
// again, with random spots on their usual ways put out of bounds.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/tactical/context.hpp"

namespace pincer::motion {

struct Retake {
  Scenario scenario;  ///< With a rule for each spot, after its own.
  std::vector<int> rules;
  Plan plan;
};

/// None if no spots turn up that leave a plan of about as many steps. Each attempt may take `work`.
Pausable<std::optional<Retake>> retake(tactical::Context& context, std::span<const int> rules,
                                       const Plan& usual, std::span<const int> units, std::int64_t work);

}  // namespace pincer::motion
