#pragma once

#include <string>

#include "app/platform/fonts.hpp"
#include "app/platform/window.hpp"
#include "app/render/map_layer.hpp"
#include "app/render/shape_layer.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// The canvas half of the page. It shows what the page hands it, and never plans.
class App {
 public:
  /// Throws std::runtime_error without WebGL 2.
  App(const Theme& theme, std::string fontFile);

  /// `answer` is the worker's JSON for this text if that holds a plan, and otherwise empty.
  void show(const std::string& text, const std::string& answer);
  void clear();
  void setStale(bool stale);
  void pause() { view_.playback.pause(); }
  void resize(int width, int height, float density);

  /// Draws a frame unless it would look like the last. Returns whether it did.
  bool frame(float seconds);

  [[nodiscard]] const View& view() const { return view_; }

 private:
  void drawMap(const editor::Scene& scene);

  Window window_;
  Theme theme_;
  Fonts fonts_;
  MapLayer map_;
  ShapeLayer shapes_;
  View view_;
  float secondsSinceChange_ = 0;
};

}  // namespace pincer::app
