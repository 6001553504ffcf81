#pragma once

#include <algorithm>

#include "check/movement.hpp"
#include "scenario/route.hpp"

namespace pincer::classroom {

/// Makes the plan last until that tick. Patrols that have kept to their routes walk on, and the others stand.
inline void lengthen(const Scenario& scenario, Plan& plan, int lastTick) {
  plan.lastTick = lastTick;
  for (std::size_t unit = 0; unit < plan.paths.size(); ++unit) {
    Path& path = plan.paths[unit];
    if (patrols(scenario.units[unit])) {
      Path route = check::scriptedPath(scenario, scenario.units[unit], lastTick);
      if (std::ranges::mismatch(path, route).in1 == path.end()) path = std::move(route);
    }
    path.resize(lastTick + 1, Cell(path.back()));
  }
}

}  // namespace pincer::classroom
