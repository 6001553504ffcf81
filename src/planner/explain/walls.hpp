#pragma once

#include <vector>

#include "scenario/scenario.hpp"

namespace pincer::explaining {

/// The fewest cells of wall or water between the rule's first subject and the region or the view that it
/// wants.
std::vector<Cell> wallsBefore(const Scenario& scenario, const Rule& rule);

}  // namespace pincer::explaining
