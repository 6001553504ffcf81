// One unit's whole path: its movements, in whatever order works.
#pragma once

#include <optional>
#include <vector>

#include "planner/paper/timed_astar.hpp"

namespace pincer::paper {

/// The search leaves nothing out, so without a path there is none around the paths that exist.
std::optional<Path> findItinerary(Turn& turn, const std::vector<Leg>& legs);

}  // namespace pincer::paper
