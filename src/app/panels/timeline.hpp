#pragma once

#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// While editing, it depends on the canvas alone, so that the map never shifts under the pointer.
float timelineHeight(const View& view, Vec canvas, const Theme& theme);

/// The panel under the stage: the playback controls, and a row for each rule, moment and door,
/// and in Live for the orders and the events.
void showTimeline(View& view, float top, Vec canvas, const Theme& theme);

}  // namespace pincer::app
