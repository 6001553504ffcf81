// Arguments about one tick of a plan, whichever tick that turns out to be.
#pragma once

#include <optional>
#include <vector>

#include "planner/proofs/facts.hpp"
#include "planner/proofs/proof.hpp"

namespace pincer::proofs {

/// A tick that every plan has, at which some rules all hold.
struct Instant {
  Interval when;           ///< It is one of these ticks.
  std::vector<int> rules;  ///< They hold for all their subjects, but for the first if there is a `subject`.
  int subject = kNobody;   ///< It is the tick at which this unit meets the first rule.
};

/// The end, the start of each moment and window, and the tick at which each subject meets each rule.
Pausable<std::vector<Instant>> instantsOf(const Facts& facts);

/// Counts the cells that the units have, and compares their order on a lane.
Finding byCounting(const Facts& facts, const Instant& instant);

// These take longer, and need a rule between units.
bool tiesUnits(const Facts& facts, const Instant& instant);
/// Looks for enough cells at the distance that a rule wants between all its subjects.
Finding byPacking(const Facts& facts, const Instant& instant);
/// Tries every placement on ground without walls or edges, where one unit may as well stand in the middle.
Finding onOpenGround(const Facts& facts, const Instant& instant);
/// Tries every placement on the map.
Finding onTheMap(const Facts& facts, const Instant& instant);

}  // namespace pincer::proofs
