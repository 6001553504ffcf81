#pragma once

#include <span>

#include "planner/tactical/context.hpp"

namespace pincer::tactical {

/// Replaces `plan` with ever cheaper ones that keep the same rules, until it throws Stopped or has nothing
/// left to try. Returns whether the cost is then proved to be the lowest.
Pausable<bool> improvePlan(Context& context, std::span<const int> rules, Plan& plan);

}  // namespace pincer::tactical
