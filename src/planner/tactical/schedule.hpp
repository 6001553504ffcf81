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

  enum class Truth : std::uint8_t { No, Maybe, Yes };
  [[nodiscard]] Truth truthOf(const Premise& premise, int tick) const {
    const int first = earliest(premise.timing);
    const int last = latest(premise.timing);
    if (last < premise.lowest(tick) || first > premise.highest(tick)) return Truth::No;
    return first >= premise.lowest(tick) && last <= premise.highest(tick) ? Truth::Yes : Truth::Maybe;
  }
  /// Whether the tick is sure to be one of the constraint's, the facing aside.
  [[nodiscard]] bool covers(const Constraint& constraint, int tick) const;
  /// Of the constraint's window and its premises: how many are open at the tick, and the last of them. None
  /// if one is false.
  [[nodiscard]] std::optional<std::pair<int, Premise>> doubtsAbout(const Constraint& constraint,
                                                                   int tick) const;
  /// Rises with every change to a timing that the constraint depends on.
  [[nodiscard]] int version(const Constraint& constraint) const {
    int last = version(constraint.timing);
    for (const Premise& premise : constraint.premises) last = std::max(last, version(premise.timing));
    return last;
  }
  /// Rises with every change.
  [[nodiscard]] int changes() const { return changes_; }

  /// Strikes the ticks at which the premise would hold.
  void refute(const Premise& premise, int tick);
  void keepBetween(int timing, int first, int last);
  void strike(int timing, int tick);
  /// Narrows the bounds until all gaps agree with them. After that, the earliest ticks fit together.
  bool closeGaps(const std::vector<Gap>& gaps);

  /// Strikes the ticks from which a constraint would span one at which it cannot hold. It asks about each
  /// tick once, in order.
  class Scan {
   public:
    Scan(Schedule& schedule, const Problem& problem, const Constraint& constraint)
        : schedule_(schedule),
          problem_(problem),
          constraint_(constraint),
          origin_(schedule.earliest(constraint.timing)) {}

    /// The next tick to ask about, or -1 at the end.
    int next() {
      for (; origin_ <= schedule_.latest(constraint_.timing); ++origin_) {
        if (!schedule_.allows(constraint_.timing, origin_)) continue;
        asked_ = std::max(asked_, origin_ + constraint_.from - 1);
        if (lastImpossible_ >= origin_ + constraint_.from) {
          schedule_.strike(constraint_.timing, origin_);
        } else if (asked_ < problem_.endOf(constraint_, origin_)) {
          return ++asked_;
        }
      }
      return -1;
    }
    /// It cannot hold at the tick just asked about.
    void ruleOut() { lastImpossible_ = asked_; }

   private:
    Schedule& schedule_;
    const Problem& problem_;
    const Constraint& constraint_;
    int origin_;
    int asked_ = -1;
    int lastImpossible_ = -1;
  };

  /// A whole Scan.
  template <typename Possible>
  void requirePossible(const Problem& problem, const Constraint& constraint, const Possible& possible) {
    Scan scan(*this, problem, constraint);
    for (int tick = scan.next(); tick >= 0; tick = scan.next()) {
      if (!possible(tick)) scan.ruleOut();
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
