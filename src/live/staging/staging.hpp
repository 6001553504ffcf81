#pragma once

#include <vector>

#include "live/overlay.hpp"
#include "live/turn.hpp"
#include "scenario/plan.hpp"

namespace pincer::live {

/// Runs the plan for the scene's rules with the units whose role is Cast. A copy is a snapshot.
class Staging {
 public:
  /// Plans or repairs if need be, and moves the cast. `past` runs at least up to the previous tick; what
  /// follows is not to be read.
  void move(Turn&, const Plan&) {}
  /// Judges the rules once every unit has moved, and at tick 0.
  void review(const Turn&) {}

  /// Whether the plan has ticks left.
  [[nodiscard]] bool busy(const Board&) const { return false; }
  void describe(const Board&, Overlay&) const {}
  /// The first tick of each moment, as it happened or is planned.
  [[nodiscard]] std::vector<int> moments() const { return {}; }
};

}  // namespace pincer::live
