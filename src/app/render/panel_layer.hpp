#pragma once

#include "app/render/program.hpp"

namespace pincer::app {

/// Draws ImGui's lists. Its own OpenGL backend first asks for the state to restore, and in a browser each
/// such question waits until the GPU has finished the frame before.
class PanelLayer {
 public:
  PanelLayer();

  void loadAtlas(ImFontAtlas& atlas) const;
  void draw(const ImDrawData& data, Vec canvas) const;

 private:
  Program program_;
  GLuint vertexArray_ = 0;
  GLuint vertices_ = 0;
  GLuint indices_ = 0;
  GLuint texture_ = 0;
};

}  // namespace pincer::app
