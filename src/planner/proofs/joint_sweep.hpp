// Every state that a few units can reach together, tick by tick: their cells and their progress through the
// rules. Once the scene repeats, the states run out, so this decides a scene of any length.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/proofs/joint_step.hpp"
#include "planner/proofs/progress.hpp"

namespace pincer::proofs {

/// False if these units, alone with the fixed ones, have no plan. With a horizon, true may only mean that
/// they have a shorter one.
Pausable<bool> sweepJointly(const Facts& facts, const Cast& cast, const std::vector<Demand>& demands);

/// The shortest such plan, for a group of all planned units. It takes more memory.
Pausable<std::optional<Plan>> planJointly(const Facts& facts, const Cast& cast,
                                          const std::vector<Demand>& demands);

}  // namespace pincer::proofs
