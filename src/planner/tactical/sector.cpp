#include "planner/tactical/sector.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pincer::tactical {
namespace {

/// Scaled by 2^46. Folding into one quadrant makes the eight compass points exact; at other whole
/// degrees no cell of the largest map comes as close to the line as the rounding does.
std::int64_t sine(int degrees) {
  const int half = degrees % 180;
  const double value = std::sin(std::min(half, 180 - half) * std::numbers::pi / 180);
  return std::llround(std::ldexp(value, 46)) * (degrees % 360 < 180 ? 1 : -1);
}

std::int64_t cosine(int degrees) {
  return sine(degrees + 90);
}

std::int64_t floorDivide(std::int64_t top, std::int64_t bottom) {
  return top / bottom - (top % bottom < 0 ? 1 : 0);
}

}  // namespace

SquaredRange::SquaredRange(const Range& distance, const Map& map) {
  const std::int64_t diagonal = (map.width - 1) * (map.width - 1) + (map.height - 1) * (map.height - 1);
  min = std::min(distance.min.ceilSquared(), diagonal + 1);
  max = distance.max ? std::min(distance.max->floorSquared(), diagonal) : diagonal;
  unbounded = max == diagonal;
}

Sector::Sector(Arc arc, Cell doubledPoint) : point_(doubledPoint), degrees_(arc.spread()) {
  if (arc.full()) return;
  pastFrom_ = {cosine(arc.from), sine(arc.from)};
  beforeTo_ = {-cosine(arc.to), -sine(arc.to)};
  ahead_ = {pastFrom_.y, -pastFrom_.x};
}

Span Sector::clip(Span span, Side side) const {
  // side.x * (2x - point.x) + side.y * (2y - point.y) >= 0, solved for x.
  const std::int64_t rest = side.y * (2 * span.y - point_.y) - side.x * point_.x;
  if (span.first > span.last) return span;
  if (side.x > 0) {
    span.first =
        static_cast<int>(std::clamp<std::int64_t>(-floorDivide(rest, 2 * side.x), span.first, span.last + 1));
  } else if (side.x < 0) {
    span.last =
        static_cast<int>(std::clamp<std::int64_t>(floorDivide(rest, -2 * side.x), span.first - 1, span.last));
  } else if (rest < 0) {
    span.last = span.first - 1;
  }
  return span;
}

void Sector::clip(Span span, std::vector<Span>& inside) const {
  const auto keep = [&](Span part) {
    if (part.first <= part.last) inside.push_back(part);
  };
  if (degrees_ == 360) {
    keep(span);
  } else if (degrees_ > 180) {
    Span one = clip(span, pastFrom_);
    Span other = clip(span, beforeTo_);
    if (other.first < one.first) std::swap(one, other);
    const bool touching = one.first <= one.last && other.first <= other.last &&
                          std::max(one.first, other.first) <= std::min(one.last, other.last) + 1;
    keep(touching ? Span{span.y, std::min(one.first, other.first), std::max(one.last, other.last)} : one);
    if (!touching) keep(other);
  } else {
    const Span wedge = clip(clip(span, pastFrom_), beforeTo_);
    // Two half planes leave a whole line where the arc is a single bearing.
    keep(degrees_ == 0 ? clip(wedge, ahead_) : wedge);
  }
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
