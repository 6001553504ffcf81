#pragma once

#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// Names units, places, areas and doors, and numbers the map's columns and rows, wherever there is room.
void drawLabels(const editor::Scene& scene, const View& view, const Theme& theme);

}  // namespace pincer::app
