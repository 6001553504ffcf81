#pragma once

#include <vector>

#include "planner/knots.hpp"

namespace pincer {

/// The required rules, and the optional ones that this valid plan keeps.
std::vector<int> rulesHeldBy(const Scenario& scenario, const Plan& plan);

/// Replaces a plan that keeps the `required` rules with ones that keep more and more weight of the
/// `softRules` too. Returns whether it is proved that no plan keeps more. Throws Stopped if the budget ends
/// on the way.
Pausable<bool> addSoftRules(tactical::Context& context, const std::vector<int>& required,
                            std::vector<int> softRules, const Guess& guess, Plan& plan);

}  // namespace pincer
