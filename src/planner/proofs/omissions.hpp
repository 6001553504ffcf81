#pragma once

#include <vector>

#include "planner/proofs/facts.hpp"

namespace pincer::proofs {

/// Lists of looping units for a sweep to leave out, each in ascending order. The first is empty. Many loops
/// of different lengths hardly ever repeat together, but the few that close a way soon do.
std::vector<std::vector<int>> omissionsOf(const Facts& facts);

}  // namespace pincer::proofs
