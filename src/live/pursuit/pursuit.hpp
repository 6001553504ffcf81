#pragma once

#include <cstdint>
#include <vector>

#include "live/overlay.hpp"
#include "live/turn.hpp"

namespace pincer::live {

/// What a hunter's searches have taken so far.
struct HunterEffort {
  int unit = kNobody;
  std::int64_t expansions = 0;
  std::int64_t evaluations = 0;  ///< Of the heuristic.
  std::int64_t peakBytes = 0;
};

/// A unit whose part in a chase is over: Caught, Escaped, or for a hunter Idle or Failed.
struct Finish {
  int unit = kNobody;
  Activity activity = Activity::Idle;
};

/// All hunters and their prey. A copy is a snapshot.
class Pursuit {
 public:
  /// For a `hunt` or a `flee`. The unit already has its role, which for prey may also be Routed or Steered.
  void order(Turn&, int, const Order&) {}
  /// It has another order. Prey keeps its escape point.
  void dismiss(int) {}
  /// Moves the prey, and then the hunters, who see where it has gone.
  void move(Turn&) {}
  /// Once all units have moved.
  std::vector<Finish> judge(Turn&) { return {}; }

  /// Whether anything is still to happen.
  [[nodiscard]] bool busy(const Board&) const { return false; }
  void describe(const Board&, Overlay&) const {}
  [[nodiscard]] std::vector<HunterEffort> efforts() const { return {}; }
  [[nodiscard]] std::int64_t bytes() const { return 0; }
};

}  // namespace pincer::live
