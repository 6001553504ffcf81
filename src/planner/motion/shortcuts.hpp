// Takes needless steps and turns out of a path, in about the time that it takes to read it. It is string
// pulling in space and time: a stretch of the path gives way to one with at most one turn, on the same beats.
#pragma once

#include <vector>

#include "planner/motion/obligations.hpp"

namespace pincer::motion {

class Shortcuts {
 public:
  /// Which changes to look for.
  enum class Scope : std::uint8_t {
    Loops,  ///< Coming back to a cell on which it could have stayed, and steps at the end that nothing needs.
    Turns,  ///< Loops but not those steps, and turns that can go without a step going too.
    All,
  };

  /// Returns whether the path of this placed unit has changed. It never comes to rest later.
  bool shorten(Draft& draft, int unit, Scope scope);
  /// Whether it comes back to a cell that nobody has needed meanwhile.
  [[nodiscard]] bool mayDropALoop(const Draft& draft, int unit);

 private:
  /// Loops that span more cells than this are missed.
  static constexpr int kSide = 64;

  int& lastVisitOf(Cell cell) { return lastVisits_[(cell.y & (kSide - 1)) * kSide + (cell.x & (kSide - 1))]; }
  bool dropLoops(const Obligations& obligations, Walk& walk);
  bool straighten(const Obligations& obligations, Walk& walk, Scope scope);
  bool findShortcut(const Obligations& obligations, const Walk& walk, int from, int to, int turns);
  bool trace(const Obligations& obligations, const Walk& walk, int from, int to, std::span<const Run> runs);

  std::vector<int> lastVisits_ =
      std::vector<int>(kSide * kSide);  ///< Indices into a walk, which may be stale.
  Walk trial_;
  Walk best_;
};

}  // namespace pincer::motion
