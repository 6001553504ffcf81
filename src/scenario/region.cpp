#include "scenario/region.hpp"

#include <algorithm>

#include "grid/span_sets.hpp"
#include "grid/spans.hpp"

namespace pincer {
namespace {

std::vector<Span> coveredBy(const Region& region, const Map& map) {
  if (region.listed()) return spansOf(region.points);
  std::vector<Span> spans;
  if (region.shape == Region::Shape::Choice) {
    for (const Region& choice : region.choices) {
      spans.insert(spans.end(), choice.spans.begin(), choice.spans.end());
    }
    std::ranges::stable_sort(spans, {}, &Span::y);
    return dilated(spans, 0, {{0, 0}, {map.width - 1, map.height - 1}});
  }
  const auto add = [&](int y, std::int64_t first, std::int64_t last) {
    first = std::max<std::int64_t>(first, 0);
    last = std::min<std::int64_t>(last, map.width - 1);
    if (first <= last) spans.push_back({y, static_cast<int>(first), static_cast<int>(last)});
  };
  const Cell a = region.points.front();
  const Cell b = region.points.back();
  if (region.shape == Region::Shape::Rect) {
    for (int y = std::max(0, std::min(a.y, b.y)); y <= std::min(map.height - 1, std::max(a.y, b.y)); ++y) {
      add(y, std::min(a.x, b.x), std::max(a.x, b.x));
    }
  } else {
    const std::int64_t radiusSquared = region.radius.floorSquared();
    for (int y = 0; y < map.height; ++y) {
      const std::int64_t room = radiusSquared - std::int64_t{y - a.y} * (y - a.y);
      if (room >= 0) add(y, a.x - floorSqrt(room), a.x + floorSqrt(room));
    }
  }
  return spans;
}

}  // namespace

void Region::fill(const Map& map) {
  spans = coveredBy(*this, map);
  if (spans.empty()) return;
  bounds = {{std::ranges::min(spans, {}, &Span::first).first, spans.front().y},
            {std::ranges::max(spans, {}, &Span::last).last, spans.back().y}};
}

}  // namespace pincer
