// The right half of the timeline's rows.
#pragma once

#include "app/panels/axis.hpp"
#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// Each is centred on the height `y`. Windows can be dragged by their ends or as a whole.
void showRuleBar(View& view, int rule, const Axis& axis, float y, const Theme& theme);
void showDoorBars(View& view, int door, const Axis& axis, float y, const Theme& theme);
void drawMomentBar(const View& view, int moment, const Axis& axis, float y, const Theme& theme);

}  // namespace pincer::app
