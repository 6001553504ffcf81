#pragma once

#include "app/panels/labels.hpp"

namespace pincer::app {

/// The room that a row of cards needs above the map's column numbers, or 0 if no overlay is on.
float roomForOverlayLegends(const View& view, const Theme& theme);

/// A card for each overlay that is on, in a row from `corner` up to the column `right`, or else one below the
/// other. Returns how far to the right they reach.
float drawOverlayLegends(View& view, Vec corner, float right, const Theme& theme, Labeller& labeller);

}  // namespace pincer::app
