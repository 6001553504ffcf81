// Arguments that the units of a journey cannot all be in time.
#pragma once

#include "planner/proofs/proof.hpp"
#include "planner/proofs/trips.hpp"

namespace pincer::proofs {

/// One unit may be late all by itself.
Finding byDistance(const Facts& facts, const Journey& journey);

/// The cells are those that the units have to visit.
Finding byVisits(const Facts& facts, const Journey& journey);

/// The cells are a narrow place on their way, which a minimum cut finds.
Finding byGaps(const Facts& facts, const Journey& journey);

}  // namespace pincer::proofs
