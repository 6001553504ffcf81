#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "planner/tactical/context.hpp"

namespace pincer {

/// Is given a plan to fill in, and returns whether it has that or a proof that there is none.
using Opinion = std::function<Pausable<bool>(std::optional<Plan>&)>;

/// Runs the tactical planner. If that takes long, a `second` opinion gets one turn, and then chapters take
/// turns with it. None when it is proved that there is no plan. Throws Stopped if that stays open.
Pausable<std::optional<Plan>> planWithFallbacks(tactical::Context& context, std::span<const int> rules,
                                                const std::vector<Path>& guesses, const Opinion& second);

}  // namespace pincer
