#pragma once

#include <cstdint>
#include <vector>

#include "planner/tactical/problem.hpp"

namespace pincer::tactical {

/// The ticks still open to each timing of a problem. Small enough to copy for backtracking.
class Schedule {
 public:
  explicit Schedule(const Problem& problem);

  [[nodiscard]] int earliest(int timing) const { return open_[timing].earliest; }
  [[nodiscard]] int latest(int timing) const { return open_[timing].latest; }
  [[nodiscard]] bool decided(int timing) const { return earliest(timing) == latest(timing); }
  [[nodiscard]] bool allows(int timing, int tick) const {
    const Open& open = open_[timing];
    return tick >= open.earliest && tick <= open.latest && !struck_[open.offset + tick];
  }
  /// Rises with every change to the timing.
  [[nodiscard]] int version(int timing) const { return open_[timing].version; }
  /// Some timing has no tick left.
  [[nodiscard]] bool wipedOut() const { return wipedOut_; }
  [[nodiscard]] std::int64_t words() const { return 3 * std::ssize(open_) + std::ssize(struck_) / 64; }

  void keepBetween(int timing, int first, int last);
  void strike(int timing, int tick);
  /// Narrows the bounds until all gaps agree with them. After that, the earliest ticks fit together.
  bool closeGaps(const std::vector<Gap>& gaps);

  /// Strikes the ticks from which the constraint would span one at which `possible(tick)` is false.
  /// Asks about each tick once, in order.
  template <typename Possible>
  void requirePossible(const Problem& problem, const Constraint& constraint, const Possible& possible) {
    int asked = -1;
    int lastImpossible = -1;
    for (int tick = earliest(constraint.timing); tick <= latest(constraint.timing); ++tick) {
      if (!allows(constraint.timing, tick)) continue;
      asked = std::max(asked, tick + constraint.from - 1);
      while (asked < problem.endOf(constraint, tick) && lastImpossible < tick + constraint.from) {
        if (!possible(++asked)) lastImpossible = asked;
      }
      if (lastImpossible >= tick + constraint.from) strike(constraint.timing, tick);
    }
  }

 private:
  struct Open {
    int earliest = 0;
    int latest = 0;
    int version = 0;
    std::ptrdiff_t offset = 0;  ///< Of its tick 0 in `struck_`.
  };

  std::vector<Open> open_;
  std::vector<bool> struck_;
  int changes_ = 0;
  bool wipedOut_ = false;
};

}  // namespace pincer::tactical
