#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/rational.hpp"
#include "grid/map.hpp"

namespace pincer {

/// A place or an area. It has no name when it is written inside a rule or an order.
struct Region {  // NOLINT(misc-no-recursion): a choice has no choices of its own.
  enum class Shape : std::uint8_t { Place, Door, Rect, Circle, Cells, Choice };

  std::string name;
  Shape shape = Shape::Place;
  std::vector<Cell> points;  ///< As written: the cell, the corners, the centre or the list.
  Rational radius;
  std::vector<Span> spans;  ///< Its cells on the map, top to bottom; never empty.
  Box bounds;               ///< Of those cells.
  int line = 0;             ///< 0 when it is written inside a rule or an order.
  /// Of a choice, as in `north or south`: copies of its regions, whose cells it has. Its one point is the
  /// first's.
  std::vector<Region> choices;

  /// Works out `spans` and `bounds` from the shape. The spans stay empty if it misses the map.
  void fill(const Map& map);

  /// Whether `points` are its cells.
  [[nodiscard]] bool listed() const {
    return shape == Shape::Place || shape == Shape::Door || shape == Shape::Cells;
  }
  /// Whether it has a line of its own.
  [[nodiscard]] bool declared() const { return !name.empty() && shape != Shape::Door; }
  [[nodiscard]] bool contains(Cell cell) const { return covers(spans, cell); }

  bool operator==(const Region&) const = default;  // NOLINT(misc-no-recursion)
};

}  // namespace pincer
