#pragma once

#include <vector>

#include "app/render/shape_layer.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// Adds shapes by their places on the map.
struct MapPen {
  const View& view;
  const Theme& theme;
  ShapeLayer& shapes;

  [[nodiscard]] float cell() const { return view.editor.camera.cellPixels(); }
  [[nodiscard]] Vec at(Vec point) const { return view.editor.camera.toScreen(point); }
  [[nodiscard]] Vec at(Cell cell) const { return at(editor::centreOf(cell)); }
  [[nodiscard]] Vec unitAt(int unit) const { return at(view.scene().positionOf(unit, view.playback())); }
  /// On whole pixels, so that neighbouring rows meet without a seam.
  [[nodiscard]] Vec corner(int x, int y) const;

  /// The spans are sorted from the top. A colour of 0 leaves that part out.
  void cells(const std::vector<Span>& spans, ImU32 fill, ImU32 edge, ImU32 hatch = 0) const;
  void frame(Box box, ImU32 colour) const;
};

}  // namespace pincer::app
