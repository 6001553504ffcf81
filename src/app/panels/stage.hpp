#pragma once

#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// What lies over the map: labels and the stale mark. It also pans and zooms.
void showStage(const editor::Scene& scene, View& view, const Theme& theme);

}  // namespace pincer::app
