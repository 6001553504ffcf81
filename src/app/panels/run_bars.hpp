// The right half of the timeline's rows in Live. Each is centred on the height `y`.
#pragma once

#include "app/panels/axis.hpp"
#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// A click on an order's mark selects it.
void showOrderMarks(View& view, const Axis& axis, float y, const Theme& theme);
/// Those of the selected units, if there are any. A click goes to the event.
void showEventMarks(View& view, const Axis& axis, float y, const Theme& theme);
/// When the door is shut, by its windows and by orders.
void drawShutTimes(const View& view, int door, const Axis& axis, float y, const Theme& theme);

}  // namespace pincer::app
