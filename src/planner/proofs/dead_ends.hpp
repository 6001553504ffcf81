#pragma once

#include "planner/proofs/proof.hpp"
#include "planner/proofs/trips.hpp"

namespace pincer::proofs {

/// Looks for a unit that cannot get to one of its stops, because the others have no room to make way.
Finding byDeadEnds(const Facts& facts, const std::vector<Stop>& stops);

}  // namespace pincer::proofs
