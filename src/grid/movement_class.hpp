#pragma once

#include <span>
#include <vector>

#include "grid/cell_set.hpp"
#include "grid/steps.hpp"

namespace pincer {

/// Where units that move alike can step, and how many beats that takes. Nothing else decides this: the
/// tactical planner reads its sets as they are, and Tiles and Graph lay them out for other searches.
class MovementClass {
 public:
  /// No diagonal step passes the corner of a wall or of one of the `doors`.
  MovementClass(const Map& map, int directions, std::vector<Cell> doors = {});

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] int directions() const { return directions_; }
  [[nodiscard]] std::span<const Cell> doors() const { return doors_; }
  /// No cell takes more beats; 1 without slow ground.
  [[nodiscard]] int slowest() const { return slowest_; }

  [[nodiscard]] const Word* passable() const { return slowerThan(0); }
  /// Cells that take more than `beats` (0 to slowest()).
  [[nodiscard]] const Word* slowerThan(int beats) const { return slowerThan_[beats]; }
  /// Cells that the diagonal kSteps[direction] may arrive on.
  [[nodiscard]] const Word* arrivals(int direction) const { return arrivals_[direction - kStraightSteps]; }

  /// Whether no corner is in the way of arriving on the cell by kSteps[direction].
  [[nodiscard]] bool canArrive(Cell cell, int direction) const {
    return direction < kStraightSteps || layout_.has(arrivals(direction), cell);
  }

  /// A cell off the map is not.
  [[nodiscard]] bool passable(Cell cell) const {
    return layout_.contains(cell) && layout_.has(passable(), cell);
  }
  /// The beats that a step onto this cell of the map takes; 0 if it is not passable.
  [[nodiscard]] int beatsOn(Cell cell) const {
    int beats = 0;
    while (layout_.has(slowerThan(beats), cell)) ++beats;
    return beats;
  }
  [[nodiscard]] bool canStep(Cell from, int direction) const {
    return passable(from + kSteps[direction]) && canArrive(from + kSteps[direction], direction);
  }
  [[nodiscard]] Directions exits(Cell cell) const {
    unsigned exits = 0;
    for (int direction = 0; direction < directions_; ++direction) {
      exits |= static_cast<unsigned>(canStep(cell, direction)) << direction;
    }
    return static_cast<Directions>(exits);
  }
  static Cell step(Cell cell, int direction) { return cell + kSteps[direction]; }

  /// Returns the cells whose exits may have changed.
  Box setGround(Cell cell, int ground);

  /// out = (`staying` and the neighbours of `moving`) within `limit`. `out` may be `limit` but not `moving`.
  /// Steps can be reversed, so this serves backward in time as well.
  bool spread(Word* out, const Word* staying, const Word* moving, const Word* limit) const;

  /// The set and its neighbours, in the vectors that overlap the box. The rest of `out` stays as it is.
  void spreadWithin(Box box, Word* out, const Word* set) const;

  /// The cells of `set` that slow ground lets go: those that are also in as many adjacent sets as it holds
  /// a unit for. These lie `toward` (1 or -1) in memory, and only `available` of them exist.
  /// Returns `set` itself, or `scratch`.
  const Word* released(const Word* set, int toward, int available, Word* scratch) const;

 private:
  void findArrivals(Box box);
  template <bool Diagonals, bool Wide>
  bool spreadAs(Word* out, const Word* staying, const Word* moving, const Word* limit) const;

  Layout layout_;
  int directions_;
  int slowest_;
  CellSets slowerThan_;
  CellSets arrivals_;  ///< For each diagonal, and then the set of the doors.
  std::vector<Cell> doors_;
};

}  // namespace pincer
