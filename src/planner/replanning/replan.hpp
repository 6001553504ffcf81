// Planning that starts from an earlier plan, and changes as few of its paths as it can.
#pragma once

#include <span>
#include <vector>

#include "planner/planner.hpp"
#include "planner/tactical/context.hpp"

namespace pincer {

/// Another style or seed asks for another plan.
inline bool isWorthKeeping(const Precedent& earlier, const Scenario& scenario) {
  return earlier.scenario.style == scenario.style && earlier.scenario.seed == scenario.seed;
}

/// Finds the verdict that planning afresh would. The answer's `kept` leaves out the units whose paths are as
/// before but ought to be drawn again, such as one that is now to wander. Throws Stopped.
Pausable<> replan(tactical::Context& context, const Precedent& earlier, Answer& answer);

/// By unit: whether its path in the plan is its earlier one.
std::vector<bool> pathsKeptFrom(const Precedent& earlier, const Scenario& scenario, const Plan& plan);

/// Whether the answer keeps the earlier path of any unit that the planner could move.
bool holdsPaths(const Scenario& scenario, const Answer& answer);

/// Lowers the cost of the other units' paths, which proves nothing about the whole.
Pausable<> improveAroundKept(tactical::Context& context, std::span<const int> rules,
                             const CostListener& onCheaper, Answer& answer);

/// For a plan that was improved without regard to the paths that the `first` answer kept: gives each of those
/// units its path again, unless that would raise the cost.
void restoreKeptPaths(const Scenario& scenario, const Answer& first, Answer& improved);

}  // namespace pincer
