// Runs the tactical planner on the part of a large map that a scene is about.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/tactical/context.hpp"

namespace pincer {

/// As tactical::planForRules. A plan in a part is one in the whole. Finding none there counts only if no unit
/// could leave the part in time; otherwise the part is widened.
Pausable<std::optional<Plan>> planCropped(tactical::Context& context, std::span<const int> rules,
                                          const std::vector<Path>& guesses);

}  // namespace pincer
