#pragma once

#include <vector>

#include "scenario/scenario.hpp"

namespace pincer::explaining {

/// The fewest wall cells that stand between the first subject of a rule about a region and a cell that keeps
/// it.
std::vector<Cell> wallsBefore(const Scenario& scenario, const Rule& rule);

}  // namespace pincer::explaining
