// What is written over the map of a live run.
#pragma once

#include "app/panels/labels.hpp"

namespace pincer::app {

/// The strip under the map for the legend, in CSS pixels.
inline constexpr float kLegendHeight = 20;

/// Numbers on the cells whose heuristic value a hunter has raised, where there is room.
void drawLearnedValues(const View& view, const Theme& theme, const Labeller& labeller);

/// A sign on each unit that waits, holds, has failed, or whose chase has ended.
void drawBadges(const View& view, const Theme& theme, const Labeller& labeller);
bool hasBadge(live::Activity activity);

/// Explains the kinds of marks that this run has shown so far, in one line between these corners.
void drawLegend(View& view, Vec low, Vec high, const Theme& theme);

}  // namespace pincer::app
