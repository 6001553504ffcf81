#pragma once

#include "app/render/map_pen.hpp"

namespace pincer::app {

/// The shown rule in full; or, if there is none and there are few, a faint ring for each that applies now.
void addRuleShapes(const MapPen& pen);

/// Where the selected unit could be.
void addWhereabouts(const MapPen& pen);

}  // namespace pincer::app
