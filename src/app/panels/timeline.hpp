#pragma once

#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// The height that the panel wants on a canvas of this size.
float timelineHeight(const editor::Scene& scene, Vec canvas, const Theme& theme);

/// The panel under the stage: the controls, the scrubber, and a row for each rule with its window and its
/// outcome.
void showTimeline(const editor::Scene& scene, View& view, Vec canvas, const Theme& theme);

}  // namespace pincer::app
