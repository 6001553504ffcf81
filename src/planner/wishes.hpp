#pragma once

#include <vector>

#include "planner/tactical/world.hpp"

namespace pincer {

/// Replaces a plan that keeps the `required` rules with ones that keep more and more weight of the `wishes`
/// too. Returns whether it is proved that no plan keeps more. Throws Stopped if the budget ends on the way.
bool addWishes(tactical::World& world, const std::vector<int>& required, std::vector<int> wishes,
               const std::vector<Path>& guesses, Plan& plan);

}  // namespace pincer
