#pragma once

#include <array>
#include <span>

#include "grid/cell_set.hpp"

namespace pincer {

/// The four straight steps, then the four diagonal ones.
inline constexpr std::array<Cell, 8> kSteps{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
inline constexpr int kStraightSteps = 4;

/// One beat of movement for a whole set of cells at once.
class Moves {
 public:
  /// No diagonal step passes the corner of a wall or of one of the `doors`.
  Moves(const Map& map, int directions, std::span<const Cell> doors);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] int directions() const { return directions_; }
  /// The most beats that any cell takes; 1 without slow ground.
  [[nodiscard]] int slowest() const { return slowest_; }

  [[nodiscard]] const Word* floor() const { return slowerThan(0); }
  /// Cells that take more than `beats` (0 to slowest()).
  [[nodiscard]] const Word* slowerThan(int beats) const { return slowerThan_[beats]; }
  /// Cells that the diagonal kSteps[direction] may arrive on.
  [[nodiscard]] const Word* arrivals(int direction) const { return arrivals_[direction - kStraightSteps]; }

  /// Whether no corner is in the way of arriving on the cell by kSteps[direction].
  [[nodiscard]] bool canArrive(Cell cell, int direction) const {
    return direction < kStraightSteps || layout_.has(arrivals(direction), cell);
  }

  /// out = (`staying` and the neighbours of `moving`) within `limit`. `out` may be `limit` but not `moving`.
  /// Steps can be reversed, so this serves backward in time as well.
  bool spread(Word* out, const Word* staying, const Word* moving, const Word* limit) const;

  /// The cells of `set` that slow ground lets go: those that are also in as many adjacent sets as it holds
  /// a unit for. These lie `toward` (1 or -1) in memory, and only `available` of them exist.
  /// Returns `set` itself, or `scratch`.
  const Word* released(const Word* set, int toward, int available, Word* scratch) const;

 private:
  template <bool Diagonals, bool Wide>
  bool spreadAs(Word* out, const Word* staying, const Word* moving, const Word* limit) const;

  Layout layout_;
  int directions_;
  int slowest_;
  CellSets slowerThan_;
  CellSets arrivals_;
};

}  // namespace pincer
