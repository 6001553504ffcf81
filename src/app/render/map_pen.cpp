#include "app/render/map_pen.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace pincer::app {

Vec MapPen::corner(int x, int y) const {
  const Vec point = at(editor::cornerOf({x, y}));
  return {std::round(point.x), std::round(point.y)};
}

void MapPen::cells(const std::vector<Span>& spans, ImU32 fill, ImU32 edge, ImU32 hatch) const {
  for (const Span& span : spans) {
    const Vec low = corner(span.first, span.y);
    const Vec high = corner(span.last + 1, span.y + 1);
    if (fill != 0) shapes.box(low, high, 0, {fill});
    if (hatch != 0) shapes.hatch(low, high, theme.px(11), hatch);
  }
  // On tiny cells an outline would be all that shows.
  if (edge == 0 || cell() < theme.px(3)) return;
  const auto line = [&](int x1, int y1, int x2, int y2) {
    shapes.line(corner(x1, y1), corner(x2, y2), theme.px(2) / 2, {edge});
  };
  for (const Span& span : spans) {
    for (const int x : {span.first, span.last + 1}) line(x, span.y, x, span.y + 1);
    for (const int side : {-1, 1}) {
      const int y = span.y + (side + 1) / 2;
      const std::span<const Span> row = std::ranges::equal_range(spans, span.y + side, {}, &Span::y);
      int from = span.first;
      for (auto next = std::ranges::lower_bound(row, from, {}, &Span::last);
           next != row.end() && next->first <= span.last; ++next) {
        if (next->first > from) line(from, y, next->first, y);
        from = next->last + 1;
      }
      if (from <= span.last) line(from, y, span.last + 1, y);
    }
  }
}

void MapPen::frame(Box box, ImU32 colour) const {
  const Vec out{theme.px(1), theme.px(1)};
  shapes.box(corner(box.low.x, box.low.y) - out, corner(box.high.x + 1, box.high.y + 1) + out,
             std::min(cell() / 4, theme.px(5)), {0, colour, theme.px(2)});
}

void MapPen::dashes(Vec from, Vec to, float radius, ImU32 colour) const {
  constexpr int kMostDashes = 400;
  const float pitch = std::max(theme.px(9), 7 * radius);
  const int count = std::clamp(static_cast<int>(editor::lengthOf(to - from) / pitch), 1, kMostDashes);
  const auto along = [&](int dash, float part) {
    return editor::between(from, to, (static_cast<float>(dash) + part) / static_cast<float>(count));
  };
  for (int dash = 0; dash < count; ++dash) {
    shapes.line(along(dash, 0.3F), along(dash, 0.7F), radius, {colour});
  }
}

void MapPen::chevron(Vec tip, float bearing, float size, float radius, ImU32 colour) const {
  for (const float turn : {-140.0F, 140.0F}) {
    shapes.line(tip, tip + editor::towardBearing(bearing + turn) * size, radius, {colour});
  }
}

bool MapPen::shows(Vec point, float reach) const {
  const editor::Camera& camera = view.editor.camera;
  const Vec offset = at(point) - camera.middle();
  return std::abs(offset.x) <= camera.view().x / 2 + reach * cell() &&
         std::abs(offset.y) <= camera.view().y / 2 + (reach + 1) * cell() + theme.px(60);
}

}  // namespace pincer::app
