#pragma once

#include <cstdint>
#include <vector>

#include "grid/map.hpp"
#include "scenario/condition.hpp"

namespace pincer {

/// The cells whose bearing from a point lies in an arc.
class Sector {
 public:
  /// The point is given in half cells, since the centre of an area may lie between two.
  Sector(Arc arc, Cell doubledPoint) : Sector(2 * arc.from, 2 * arc.spread(), doubledPoint) {}
  /// So many degrees wide, half of them to either side of `facing`.
  static Sector cone(int facing, int degrees, Cell apex) {
    return {2 * facing - degrees + kTurn, 2 * degrees, apex + apex};
  }

  /// Appends the parts of `span` that are inside: none, one or two, from left to right.
  void clip(Span span, std::vector<Span>& inside) const;
  [[nodiscard]] bool has(Cell cell) const {
    if (spread_ == kTurn) return true;
    const Cell offset = cell + cell - point_;
    const auto on = [&](Side side) { return side.x * offset.x + side.y * offset.y >= 0; };
    return spread_ > kTurn / 2 ? on(pastFrom_) || on(beforeTo_)
                               : on(pastFrom_) && on(beforeTo_) && (spread_ > 0 || on(ahead_));
  }

 private:
  /// Angles count in half degrees here, since a cone's edges may lie between two whole ones.
  static constexpr int kTurn = 720;

  /// The half plane of offsets with x * east + y * south >= 0.
  struct Side {
    std::int64_t x = 0;
    std::int64_t y = 0;
  };

  Sector(int from, int spread, Cell doubledPoint);
  [[nodiscard]] Span clip(Span span, Side side) const;

  Cell point_;
  int spread_;
  Side pastFrom_;
  Side beforeTo_;
  Side ahead_;
};

}  // namespace pincer
