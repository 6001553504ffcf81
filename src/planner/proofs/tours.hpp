#pragma once

#include "planner/proofs/proof.hpp"
#include "planner/proofs/trips.hpp"

namespace pincer::proofs {

/// Looks for a unit with more errands than it has time for, in any order. Its way links them all, so it is no
/// shorter than the shortest tree that does.
Finding byTours(const Facts& facts, const Journey& journey);

}  // namespace pincer::proofs
