#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "planner/tactical/cheapest_walk.hpp"
#include "planner/tactical/problem.hpp"

namespace pincer::tactical {

/// Something that one unit's path gets wrong.
struct Conflict {
  static constexpr int kCollision = -1;
  static constexpr int kWholeWindow = 0;

  int constraint = kCollision;
  int unit = 0;
  int partner = kNobody;
  int tick = 0;  ///< kWholeWindow for a floating timing.
};

/// How often each conflict has come up. One that keeps coming back grows dearer than any other,
/// which is what moves a repair off a dead end (Morris, "The breakout method", 1993).
class Weights {
 public:
  explicit Weights(const Problem& problem)
      : ticks_(problem.lastTick + 1),
        units_(problem.units()),
        rows_(problem.constraints.size() + problem.actors.size()) {}

  [[nodiscard]] int timesSeen(const Conflict& conflict) const {
    if (counts_.empty()) return 0;
    if (conflict.constraint != Conflict::kCollision) {
      return counts_[indexOf(units_ + conflict.constraint, conflict.tick)];
    }
    return counts_[indexOf(conflict.unit, conflict.tick)] + counts_[indexOf(conflict.partner, conflict.tick)];
  }

  [[nodiscard]] Cost cost(const Conflict& conflict) const { return kFirstCost * (1 + timesSeen(conflict)); }

  void raise(const Conflict& conflict) {
    counts_.resize(rows_ * ticks_);
    const int row =
        conflict.constraint == Conflict::kCollision ? conflict.unit : units_ + conflict.constraint;
    std::uint16_t& count = counts_[indexOf(row, conflict.tick)];
    if (++count < kMostTimes) return;
    for (std::uint16_t& each : counts_) each /= 2;
  }

 private:
  static constexpr Cost kFirstCost = 16 * kStepCost;
  static constexpr int kMostTimes = 1000;

  [[nodiscard]] std::size_t indexOf(int row, int tick) const { return row * ticks_ + tick; }

  std::size_t ticks_;
  int units_;
  std::size_t rows_;
  std::vector<std::uint16_t> counts_;
};

}  // namespace pincer::tactical
