#pragma once

#include <vector>

#include "planner/proofs/turns.hpp"

namespace pincer::proofs {

/// Sets of cells that part the stream's units from their goals and have few turns for them. They are minimum
/// cuts, in which a cell is as wide as it has turns.
Pausable<std::vector<std::vector<Cell>>> narrowsOf(const Stream& stream, const Facts& facts, Turns& turns);

}  // namespace pincer::proofs
