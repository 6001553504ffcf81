#pragma once

#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// The row of buttons for playback and the camera, each with its key, at the cursor of the current window.
void showControls(const editor::Scene& scene, View& view, const Theme& theme);

}  // namespace pincer::app
