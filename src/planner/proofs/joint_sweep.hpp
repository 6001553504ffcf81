// Every state that a few units can reach together, tick by tick: their cells and their progress through the
// rules. Once the scene repeats, the states run out, so this decides a scene of any length.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/proofs/progress.hpp"

namespace pincer::proofs {

/// All that the rules ask of these planned units, which are in ascending order, and of the fixed ones.
std::vector<Demand> demandsOn(const Facts& facts, std::span<const int> group);

/// The first tick at which a plan for these units, alone with the fixed ones, could end. None if there is no
/// such plan. With a horizon, it may give an earlier tick even so.
Pausable<std::optional<int>> sweepJointly(const Facts& facts, std::vector<int> group,
                                          const std::vector<Demand>& demands);

}  // namespace pincer::proofs
