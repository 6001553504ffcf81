#pragma once

#include <string>

#include "app/platform/fonts.hpp"
#include "app/platform/window.hpp"
#include "app/render/map_layer.hpp"
#include "app/render/panel_layer.hpp"
#include "app/render/shape_layer.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// Draws the view, and hands it the pointer.
class Canvas {
 public:
  /// Throws std::runtime_error without WebGL 2.
  Canvas(Theme theme, Fonts fonts);

  void recolour(const std::function<unsigned(const std::string&)>& colourOf);
  void resize(int width, int height, float density);
  void restoreGraphics();

  /// Returns whether more frames should follow even if nothing else happens.
  bool frame(View& view, float seconds);

 private:
  static constexpr int kNoHeat = -1;
  static constexpr int kCongestionHeat = -2;

  void catchUp(View& view);
  void showPanels(View& view);
  void drawMap(const View& view);

  Window window_;
  Theme theme_;
  Fonts fonts_;
  MapLayer map_;
  ShapeLayer shapes_;
  PanelLayer panels_;
  int revision_ = -1;
  int edition_ = 0;
  int heat_ = kNoHeat;  ///< Otherwise the edition of the exposure that is loaded.
  Map loadedMap_;
  int framesOwed_ = 0;
  float secondsSinceInput_ = 0;
};

}  // namespace pincer::app
