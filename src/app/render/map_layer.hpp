#pragma once

#include "app/render/program.hpp"
#include "editor/camera.hpp"

namespace pincer::app {

/// Draws the ground in one pass, at a cost that does not depend on the map's size.
class MapLayer {
 public:
  MapLayer();

  void load(const Map& map) const;
  void draw(const editor::Camera& camera, Vec canvas, const Theme& theme) const;

 private:
  Program program_;
  GLuint texture_ = 0;
};

}  // namespace pincer::app
