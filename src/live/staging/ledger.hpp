// Keeps the score of the rules one tick at a time, so that a long past costs nothing.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "live/board.hpp"

namespace pincer::live::staging {

inline constexpr int kNoTick = -1;
/// Later than any run, with room to add a few such spans.
inline constexpr int kForever = std::numeric_limits<int>::max() / 8;

/// Both ends are inside.
struct Ticks {
  int first = 0;
  int last = kForever;
};

/// What a plan sets out to do.
struct Aims {
  std::vector<bool> kept;    ///< By rule.
  std::vector<int> moments;  ///< The first tick of each, or kNoTick.
};

/// The first subject that does not stand as the rule asks, or kNobody. `cells` are by unit.
int offenderOf(const Scenario& scenario, const Rule& rule, std::span<const Cell> cells);

class Ledger {
 public:
  static constexpr int kMet = -2;

  Ledger() = default;
  explicit Ledger(const Scenario& scenario);

  /// Takes in where the units stand at the next tick, or at the same one again after the aims have changed.
  void observe(const Scenario& scenario, int tick, std::span<const Cell> cells, const Aims& aims);
  /// If everybody stands still, no tick before this one needs to be observed.
  [[nodiscard]] int nextTickThatCounts(const Scenario& scenario, const Aims& aims) const;
  /// Without a horizon: supposes that the run ends at this tick.
  void endAt(int tick) { end_ = tick; }

  [[nodiscard]] int tick() const { return tick_; }
  /// Nothing can mend it.
  [[nodiscard]] bool broken(int rule) const { return entries_[rule].broken; }
  /// Who broke it by standing in the wrong place, or kNobody.
  [[nodiscard]] int offender(int rule) const { return entries_[rule].offender; }
  /// It holds if everybody stands still from now on.
  [[nodiscard]] bool held(const Scenario& scenario, int rule) const;
  /// None while it waits for a moment to begin, or for an end that is not known.
  [[nodiscard]] std::optional<Ticks> window(const Scenario& scenario, int rule) const;
  /// Its `for`, in ticks.
  [[nodiscard]] int stretch(int rule) const { return entries_[rule].stretch; }
  /// Since when the subject with that index has kept a some-tick rule: a tick, kNoTick or kMet.
  [[nodiscard]] int since(int rule, int subject) const { return entries_[rule].since[subject]; }
  /// Its moment has begun without it.
  [[nodiscard]] bool missed(int rule) const { return entries_[rule].missed; }

  /// Its first tick, or kNoTick.
  [[nodiscard]] int begun(int moment) const { return moments_[moment].begun; }
  [[nodiscard]] int length(int moment) const { return moments_[moment].length; }
  [[nodiscard]] bool over(int moment) const { return moments_[moment].over; }
  /// Whether the windows of its rules would still let it begin at that tick.
  [[nodiscard]] bool mayBegin(const Scenario& scenario, int moment, int tick, const Aims& aims) const;

 private:
  struct Entry {
    Ticks time;
    int stretch = 0;
    std::vector<int> since;
    int offender = kNobody;
    bool missed = false;
    bool broken = false;
  };

  struct Moment {
    int length = 0;
    int begun = kNoTick;
    bool over = false;
    bool atEnd = false;
  };

  [[nodiscard]] bool fitsWindow(const Scenario& scenario, int rule, int tick) const;
  void observeMoment(const Scenario& scenario, int moment, std::span<const Cell> cells, const Aims& aims);
  void observeRule(const Scenario& scenario, int index, std::span<const Cell> cells);

  std::vector<Entry> entries_;
  std::vector<Moment> moments_;
  std::optional<int> end_;
  int tick_ = 0;
};

}  // namespace pincer::live::staging
