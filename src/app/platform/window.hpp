#pragma once

#include <SDL.h>

#include "editor/vec.hpp"

namespace pincer::app {

/// The canvas, its WebGL 2 context and ImGui on top of them. There is one, for the life of the page.
class Window {
 public:
  /// Throws std::runtime_error without WebGL 2.
  Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// In device pixels. The page keeps control of the size in CSS pixels.
  void resize(int width, int height);
  [[nodiscard]] editor::Vec size() const;

  /// Hands input to ImGui. Returns whether there was any.
  static bool pollInput();
  static void beginFrame(float seconds);

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace pincer::app
