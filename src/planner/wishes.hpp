#pragma once

#include <vector>

#include "planner/tactical/world.hpp"

namespace pincer {

/// Replaces a plan that keeps the rules `kept` with ones that keep more and more of `wishes` too, heaviest
/// first. Throws Stopped if the budget ends on the way.
void addWishes(tactical::World& world, std::vector<int> kept, std::vector<int> wishes,
               const std::vector<Path>& guesses, Plan& plan);

}  // namespace pincer
