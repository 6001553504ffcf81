// Sets of rules that cannot hold together.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "planner/planner.hpp"

namespace pincer {

/// Is asked about a subset, and may first strike from it what cannot stand without the rest.
using SubsetTest = std::function<Pausable<Status>(std::vector<int>&)>;

/// Takes members from an infeasible set, in halves, quarters and so on, while it stays infeasible.
/// Returns whether every subset with one member fewer was solved. The set is infeasible at any point at
/// which the test throws.
Pausable<bool> shrink(std::vector<int>& members, const SubsetTest& test);

/// The lightest set that has a member of every core, or none if that weighs `bound` or more.
Pausable<std::optional<std::vector<int>>> lightestCover(const std::vector<std::vector<int>>& cores,
                                                        const std::vector<std::int64_t>& weights,
                                                        std::int64_t bound, Budget& budget);

}  // namespace pincer
