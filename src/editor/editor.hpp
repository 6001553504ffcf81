#pragma once

#include <optional>

#include "editor/camera.hpp"
#include "editor/following.hpp"
#include "editor/tools/tools.hpp"
#include "editor/workspace.hpp"

namespace pincer::editor {

/// Everything that the stage shows and changes, without any window.
struct Editor {
  Editor() = default;
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  ~Editor() = default;

  Workspace workspace;
  Tools tools{workspace};
  Camera camera;
  Following following{workspace, tools, camera};
  bool showsCongestion = false;
  bool playerOnly = false;
  /// The keyboard's pointer. It shows from the first arrow key until the next press of a real one.
  std::optional<Cell> cursor;
};

}  // namespace pincer::editor
