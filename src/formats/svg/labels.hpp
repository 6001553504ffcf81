#pragma once

#include <vector>

#include "formats/svg/walks.hpp"

namespace pincer::svg {

/// Names the units, places, areas and doors, leaving out those for which there is no room.
void drawLabels(Canvas& canvas, const Scenario& scenario, const std::vector<Walk>& walks);

}  // namespace pincer::svg
