#pragma once

#include <vector>

#include "app/render/map_pen.hpp"

namespace pincer::app {

/// What the units see at the playhead. `marked` says which are selected.
void addCones(const MapPen& pen, const std::vector<bool>& marked);

/// The lines of sight that the rule speaks of, as far as they are clear at the playhead.
void addSightings(const MapPen& pen, const Rule& rule);

/// The line on which each word of sight was broken.
void addBrokenSight(const MapPen& pen);

}  // namespace pincer::app
