// What the rules' times alone say about the order of a plan's events, whatever the units do. It is a simple
// temporal network.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/tactical/context.hpp"

namespace pincer {

/// A number of ticks without a bound. Sums of a few of these do not overflow.
inline constexpr std::int64_t kOpen = std::int64_t{1} << 60;

/// The events are the plan's start, its end, and then the start of each moment.
inline constexpr int kStart = 0;
inline constexpr int kEnd = 1;
inline constexpr int kFirstMoment = 2;

/// The ticks from `from` to `to` after an event.
struct Interval {
  int event = kStart;
  std::int64_t from = 0;
  std::int64_t to = 0;

  [[nodiscard]] bool open() const { return to == kOpen; }
  auto operator<=>(const Interval&) const = default;
};

class Chronology {
 public:
  Chronology(const tactical::Context& context, std::span<const int> rules);

  /// One for each moment that the rule waits for, of which the last to open counts. One that reaches the
  /// horizon is open. `until` is left out.
  [[nodiscard]] std::span<const Interval> windowsOf(int rule) const {
    return std::span(windows_).subspan(firstWindows_[rule], firstWindows_[rule + 1] - firstWindows_[rule]);
  }
  /// The only one, or else one that holds all the rule's ticks.
  [[nodiscard]] Interval windowOf(int rule) const {
    const Interval& first = windowsOf(rule)[0];
    return windowsOf(rule).size() == 1 ? first : Interval{first.event, first.from, kOpen};
  }
  /// From the moment's first tick to its last.
  [[nodiscard]] std::int64_t lengthOf(int event) const { return lengths_[event]; }
  [[nodiscard]] std::int64_t stretchOf(int rule) const { return stretches_[rule]; }
  /// How long a plan has to last after the event for the rules that count from it, and for the routes.
  [[nodiscard]] std::int64_t tailOf(int event) const { return tails_[event]; }
  [[nodiscard]] int events() const { return static_cast<int>(tails_.size()); }

  /// Works out all bounds between events, which the functions below need. Returns whether they agree.
  Pausable<bool> close();

  /// Bounds on the tick, somewhere in `interval`, as counted from another event.
  [[nodiscard]] Interval since(int event, const Interval& interval) const;
  /// Where the first of the ticks lies at which a subject keeps the rule.
  [[nodiscard]] Interval onsetOf(int rule) const;
  /// The ticks at which all subjects are sure to keep the rule, if there are any. The rule is plain, or else
  /// a some-tick rule for each subject.
  [[nodiscard]] std::optional<Interval> certainTicksOf(int rule) const;

 private:
  void noteBounds();
  /// An upper bound on the tick of `later` less that of `earlier`.
  [[nodiscard]] std::int64_t most(int earlier, int later) const { return most_[earlier][later]; }

  const Scenario& scenario_;
  Budget& budget_;
  std::span<const int> rules_;
  std::vector<Interval> windows_;
  std::vector<std::size_t> firstWindows_;  ///< By rule, and one more.
  std::vector<std::int64_t> stretches_;
  std::vector<std::int64_t> tails_;
  std::vector<std::int64_t> lengths_;
  std::vector<std::vector<std::int64_t>> most_;
  int closedUpTo_ = 0;
};

}  // namespace pincer
