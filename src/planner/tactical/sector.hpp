// Distance and direction as runs of cells in a row, in integers.
#pragma once

#include <cstdint>
#include <vector>

#include "scenario/scenario.hpp"

namespace pincer::tactical {

/// Bounds on a squared distance, cut down to what a map can hold.
struct SquaredRange {
  SquaredRange(const Range& distance, const Map& map);

  std::int64_t min;
  std::int64_t max;
  bool unbounded;  ///< No two cells are further apart than `max`.

  auto operator<=>(const SquaredRange&) const = default;
};

/// The cells whose bearing from a point lies in an arc.
class Sector {
 public:
  /// The point is given in half cells, since the centre of an area may lie between two.
  Sector(Arc arc, Cell doubledPoint);

  /// Appends the parts of `span` that are inside: none, one or two.
  void clip(Span span, std::vector<Span>& inside) const;
  [[nodiscard]] bool has(Cell cell) const;

 private:
  /// The half plane of offsets with x * east + y * south >= 0.
  struct Side {
    std::int64_t x = 0;
    std::int64_t y = 0;
  };

  [[nodiscard]] Span clip(Span span, Side side) const;

  Cell point_;
  int degrees_;
  Side pastFrom_;
  Side beforeTo_;
  Side ahead_;
};

}  // namespace pincer::tactical
