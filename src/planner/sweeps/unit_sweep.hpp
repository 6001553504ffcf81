// Every cell that one unit can be on, tick by tick and for each stage of its story, among units whose paths
// are known. A tick takes a few passes over a bit set, however the cones move.
#pragma once

#include "planner/sweeps/company.hpp"
#include "planner/sweeps/request.hpp"

namespace pincer::sweeps {

/// The path that has done all that is asked at the earliest tick.
Pausable<Outcome> sweepFor(const proofs::Facts& facts, Company& company, const Request& request);

}  // namespace pincer::sweeps
