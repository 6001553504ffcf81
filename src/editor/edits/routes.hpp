#pragma once

#include <vector>

#include "scenario/scenario.hpp"

namespace pincer::editor {

/// Straight steps from each cell to `goal` around the walls, row by row; -1 where there is no way.
std::vector<int> stepsTo(const Map& map, Cell goal);

/// Adds waypoints wherever a leg is bent or blocked. Throws EditError if a waypoint cannot be reached.
void repairRoutes(Scenario& scenario);

/// Every cell that the route crosses, and those that its diagonal steps brush.
std::vector<Cell> cellsNeededBy(const Unit& unit);

}  // namespace pincer::editor
