#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/camera.hpp"
#include "editor/scene.hpp"

namespace pincer::app {

/// Everything that the panels show and change.
struct View {
  std::optional<editor::Scene> scene;
  std::vector<std::string> ruleTexts;
  bool stale = false;  ///< The text has errors, and the scene is the last one without.
  editor::Camera camera;
  editor::Playback playback;
  std::optional<int> hoveredRule;
  std::optional<int> selectedRule;

  [[nodiscard]] std::optional<int> shownRule() const { return hoveredRule ? hoveredRule : selectedRule; }
};

}  // namespace pincer::app
