// A flow through the map, tick by tick, in which all units are alike. It knows the doors and the routes
// exactly, so it finds what no single gap shows: a lock between two doors, or too few places to dodge a cart.
#pragma once

#include <span>

#include "planner/proofs/proof.hpp"
#include "planner/proofs/trips.hpp"

namespace pincer::proofs {

/// Counts how many can get to their stops, which are those of one rule.
Finding byArrivals(const Facts& facts, std::span<const Stop> stops);

/// Counts how many of the planned units can keep out of the way until the routes have ended.
Finding byShelter(const Facts& facts);

}  // namespace pincer::proofs
