#pragma once

#include <span>

#include "live/staging/outlook.hpp"

namespace pincer::live::staging {

/// Plays the routes forward as Steering would, with each unit waiting for walls, doors and the others. The
/// outlook's trajectories have only the previous tick so far. `routes` are by unit.
void forecastRoutes(const Turn& turn, const Lookout& lookout, std::span<const RouteCursor> routes,
                    std::span<const int> moments, bool plannedStand, Outlook& outlook);

}  // namespace pincer::live::staging
