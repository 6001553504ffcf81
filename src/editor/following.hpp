#pragma once

#include <optional>

#include "editor/camera.hpp"
#include "editor/tools/tools.hpp"

namespace pincer::editor {

/// Keeps the camera on the only selected unit, until the user moves the view or turns to editing.
class Following {
 public:
  Following(Workspace& workspace, Tools& tools, Camera& camera)
      : workspace_(workspace), tools_(tools), camera_(camera) {}

  [[nodiscard]] std::optional<int> unit() const;
  /// Throws EditError unless one unit is selected.
  void start();
  /// Shows the whole map again if that was on show before.
  void stop();

  /// These two go around the tools' press and release. A click on a unit during playback follows it, unless
  /// the scene is so small that the click is more likely the beginning of an edit.
  void notePress();
  void noteRelease();
  /// For a click in the player, which has no tools.
  void pick(const Pointer& pointer);

  /// Moves the camera, and returns whether it has further to go.
  bool advance(float seconds);

 private:
  Workspace& workspace_;
  Tools& tools_;
  Camera& camera_;
  bool wasFitted_ = false;
  bool pressPaused_ = false;
};

}  // namespace pincer::editor
