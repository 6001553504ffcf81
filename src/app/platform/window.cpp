#include "app/platform/window.hpp"

#include <imgui.h>
#include <imgui_impl_sdl2.h>

#include <stdexcept>

namespace pincer::app {

Window::Window() {
  // SDL swallows the browser's own shortcuts, so it listens where no key arrives. The page sends commands.
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#stage-notice");
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  // Neither resizable nor high-DPI: SDL then leaves the size alone, and scales the pointer to device pixels.
  window_ = SDL_CreateWindow("Pincer", 0, 0, 1, 1, SDL_WINDOW_OPENGL);
  context_ = window_ == nullptr ? nullptr : SDL_GL_CreateContext(window_);
  if (context_ == nullptr) throw std::runtime_error(SDL_GetError());

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
}

Window::~Window() {
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

void Window::resize(int width, int height) {
  SDL_SetWindowSize(window_, width, height);
}

editor::Vec Window::size() const {
  Cell size;
  SDL_GetWindowSize(window_, &size.x, &size.y);
  return editor::cornerOf(size);
}

bool Window::pollInput() {
  bool any = false;
  for (SDL_Event event; SDL_PollEvent(&event) != 0; any = true) ImGui_ImplSDL2_ProcessEvent(&event);
  return any;
}

void Window::beginFrame(float seconds) {
  ImGui_ImplSDL2_NewFrame();
  ImGui::GetIO().DeltaTime = seconds;
  ImGui::NewFrame();
}

}  // namespace pincer::app
