#include "planner/tactical/sector.hpp"

#include <algorithm>

namespace pincer::tactical {

SquaredRange::SquaredRange(const Range& distance, const Map& map) {
  const std::int64_t diagonal = (map.width - 1) * (map.width - 1) + (map.height - 1) * (map.height - 1);
  min = std::min(distance.min.ceilSquared(), diagonal + 1);
  max = distance.max ? std::min(distance.max->floorSquared(), diagonal) : diagonal;
  unbounded = max == diagonal;
}

Spans cellsAround(std::span<const Span> region, SquaredRange distance, Arc arc, Box within) {
  Spans cells = distance.unbounded ? spansOf(within) : dilated(region, distance.max, within);
  if (distance.min > 0) cells = difference(cells, dilated(region, distance.min - 1, within));
  if (arc.full()) return cells;
  const Box bounds = boundsOf(region);
  const Sector sector(arc, bounds.low + bounds.high);
  Spans inside;
  inside.reserve(cells.size());
  for (const Span& span : cells) sector.clip(span, inside);
  return inside;
}

}  // namespace pincer::tactical
