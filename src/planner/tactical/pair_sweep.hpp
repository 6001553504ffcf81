#pragma once

#include "planner/tactical/pair_states.hpp"
#include "planner/tactical/propagator.hpp"

namespace pincer::tactical {

/// Sweeps two planned units through time together. That costs a cell count more than sweeping one,
/// so it is kept for a pair that the repair is stuck on.
class PairSweep {
 public:
  PairSweep(const Problem& problem, Propagator& propagator);

  /// Does nothing if it would take more than `allowance`. Returns whether it removed anything.
  Pausable<bool> narrow(int one, int other, std::int64_t allowance);

 private:
  [[nodiscard]] std::int64_t rowsOf(int unit) const;
  Pausable<bool> pass(int first, int second, bool forward);

  const Problem& problem_;
  Propagator& propagator_;
  PairStates states_;
  CellSets seen_;
  std::vector<int> constraints_;             ///< Those between the two.
  std::vector<std::vector<bool>> possible_;  ///< For each of them, the ticks at which it can hold.
  bool changed_ = false;
};

}  // namespace pincer::tactical
