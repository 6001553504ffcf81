// Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2019): a unit takes the cell
// that it likes best, and whoever stands there must move next, or else the unit takes another. The crowd
// planner and live mode both step their units by it, each with its own preferences.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "search/tick_reservations.hpp"

namespace pincer::search {

/// The steps that a unit would take. Each is a number with its direction, or kStay, in the lowest four bits,
/// and the lowest is tried first.
class RankedSteps {
 public:
  static constexpr int kDirectionBits = 4;
  static int directionIn(int step) { return step & ((1 << kDirectionBits) - 1); }

  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] std::span<int> all() { return std::span(steps_).first(count_); }
  void add(int step) { steps_[count_++] = step; }
  /// Most units take their first, so sorting would not pay.
  int takeBest() {
    int& best = *std::ranges::min_element(all());
    const int direction = directionIn(best);
    best = steps_[--count_];
    return direction;
  }

 private:
  std::array<int, kStay + 1> steps_{};
  int count_ = 0;
};

class Pibt {
 public:
  /// A unit in a chain of pushes.
  struct Link {
    explicit Link(int pushed) : unit(pushed) {}

    int unit;
    int tries = 0;  ///< 1 if it has taken the step that it likes best.
    RankedSteps steps;
  };

  /// Decides the step of the unit and of all that it pushes, and returns them, that unit first. If it has no
  /// step it returns none and leaves the unit undecided. A pushed unit without a step stays, for good.
  /// `rank(unit, pusher, steps)` fills in a unit's steps, and `admits(unit, vertex)` may still refuse one.
  template <typename Layout, typename Notes, typename Rank, typename Admits>
  std::span<const Link> push(const Layout& layout, TickReservations<Notes>& table, int first,
                             const Rank& rank, const Admits& admits) {
    chain_.clear();
    rank(first, kNobody, chain_.emplace_back(first).steps);
    while (!chain_.empty()) {
      Link& link = chain_.back();
      const int unit = link.unit;
      if (link.steps.empty()) {
        chain_.pop_back();
        // Staying takes the cell back from the unit that pushed it.
        chain_.empty() ? table.undecide(unit) : table.stay(unit);
        continue;
      }
      ++link.tries;
      const int direction = link.steps.takeBest();
      const Vertex to = table.destination(layout, unit, direction);
      if (to == kNowhere || !admits(unit, to)) continue;
      table.claim(unit, to, direction);
      const int occupant = table.occupant(to);
      if (occupant == kNobody || table.decided(occupant)) break;
      rank(occupant, unit, chain_.emplace_back(occupant).steps);
    }
    return chain_;
  }

 private:
  std::vector<Link> chain_;
};

}  // namespace pincer::search
