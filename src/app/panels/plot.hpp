#pragma once

#include "app/panels/axis.hpp"
#include "app/theme.hpp"
#include "app/view.hpp"

namespace pincer::app {

/// The rule's distance over time, against the band that it allows during its window.
void drawPlot(const View& view, int rule, const Axis& axis, float top, float bottom, const Theme& theme);

}  // namespace pincer::app
