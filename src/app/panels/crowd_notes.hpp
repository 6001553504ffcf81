// What floats over the top of the map while a plan is watched.
#pragma once

#include "app/panels/labels.hpp"

namespace pincer::app {

/// The overlays' legends, and who is followed with a button to stop that. `low` and `high` bound the stage.
void showCrowdNotes(View& view, Vec low, Vec high, const Theme& theme, Labeller& labeller);

/// A cross at each fault of an imported plan. Those at the playhead stand out.
void markMishaps(const View& view, const Theme& theme, Labeller& labeller);

}  // namespace pincer::app
