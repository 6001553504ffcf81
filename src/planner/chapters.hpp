// Plans one errand at a time, each as a small scene that begins where the last one ended. The work grows in
// proportion to the errands, however they get in each other's way. The plans are long, so this is for scenes
// with time to spare.
#pragma once

#include <optional>
#include <span>

#include "planner/tactical/context.hpp"

namespace pincer {

/// None proves nothing.
Pausable<std::optional<Plan>> planInChapters(tactical::Context& context, std::span<const int> rules);

}  // namespace pincer
