// Distance and direction as runs of cells in a row, in integers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/span_sets.hpp"
#include "grid/steps.hpp"
#include "scenario/scenario.hpp"
#include "scenario/sector.hpp"

namespace pincer::tactical {

/// Bounds on a squared distance, cut down to what a map can hold.
struct SquaredRange {
  SquaredRange(const Range& distance, const Map& map);

  std::int64_t min;
  std::int64_t max;
  bool unbounded;  ///< No two cells are further apart than `max`.

  auto operator<=>(const SquaredRange&) const = default;
};

/// The cells of the box that lie in a ring sector around a region.
Spans cellsAround(std::span<const Span> region, SquaredRange distance, Arc arc, Box within);

/// The offsets at which one unit may stand from another: a ring sector without its centre.
class Offsets {
 public:
  Offsets(SquaredRange distance, Arc arc) : distance_(distance), arc_(arc), sector_(arc, {0, 0}) {
    distance_.min = std::max<std::int64_t>(distance.min, 1);
  }

  [[nodiscard]] bool has(Cell offset) const {
    const int squared = squaredDistance(offset, {});
    return squared >= distance_.min && squared <= distance_.max && sector_.has(offset);
  }
  /// The cells of the box whose offset from `centre` is one of these.
  [[nodiscard]] Spans around(Cell centre, Box within) const {
    const Span cell{centre.y, centre.x, centre.x};
    return cellsAround({&cell, 1}, distance_, arc_, within);
  }
  [[nodiscard]] const SquaredRange& distance() const { return distance_; }

 private:
  SquaredRange distance_;
  Arc arc_;
  Sector sector_;
};

}  // namespace pincer::tactical
