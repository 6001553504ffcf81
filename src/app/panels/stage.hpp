#pragma once

#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// The strip under the map with the hint and the zoom, in CSS pixels.
inline constexpr float kFooterHeight = 26;

/// Gives the pointer to the tools and the camera, and draws what lies over the map. The scene may change.
void showStage(View& view, Vec low, Vec high, const Theme& theme);

}  // namespace pincer::app
