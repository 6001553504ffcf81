#pragma once

#include <cstdint>
#include <vector>

#include "planner/proofs/facts.hpp"

namespace pincer::proofs {

/// Sets of two planned units or more that are worth sweeping together, each in ascending order: those that a
/// rule or a moment ties, and those that can get in each other's way where there are few.
Pausable<std::vector<std::vector<int>>> groupsOf(const Facts& facts);

/// A guess at the work that sweeping them takes.
std::int64_t likelyWorkFor(const Facts& facts, const std::vector<int>& group);

}  // namespace pincer::proofs
