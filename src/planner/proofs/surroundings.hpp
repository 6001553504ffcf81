// The doors and the fixed units, tick by tick, as some planned units meet them.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "planner/proofs/facts.hpp"

namespace pincer::proofs {

struct Step {
  Cell from;
  Cell to;
};

class Surroundings {
 public:
  Surroundings(const Facts& facts, std::span<const int> group);

  /// From this tick on no window opens or ends, and all else repeats.
  [[nodiscard]] std::int64_t settledAt() const { return settledAt_; }
  /// Two ticks with the same phase have the same future.
  [[nodiscard]] int phaseOf(int tick) const {
    return tick < settledAt_ ? tick : static_cast<int>(settledAt_ + (tick - settledAt_) % period_);
  }

  /// Returns false if a fixed unit collides or is in a shut door.
  bool setTick(int tick);
  /// The floor without the shut doors and the fixed units.
  [[nodiscard]] const Word* free() const { return free_[0]; }
  /// Of the fixed units that have just moved.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  /// By unit. The caller may use the entries of the planned ones.
  std::vector<Cell>& cells() { return cells_; }

 private:
  struct Route {
    int unit = 0;
    std::map<std::int64_t, Cell> cells;  ///< By the beat from which it is there.
  };

  void repeatEvery(std::int64_t ticks);
  void heed(const Door& door);

  const Facts& facts_;
  std::int64_t settledAt_;
  std::int64_t period_ = 1;
  std::vector<const Door*> doors_;
  std::vector<Route> routes_;
  CellSets floor_;  ///< Without the doors that these units never come to.
  CellSets free_;
  std::vector<Step> steps_;
  std::vector<Cell> cells_;
};

}  // namespace pincer::proofs
