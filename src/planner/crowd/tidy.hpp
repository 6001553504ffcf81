#pragma once

#include "planner/crowd/fields.hpp"

namespace pincer::crowd {

/// Draws each route again among the others until none gains, so that no unit steps aside for nobody.
/// Leaves them as they were if it throws Stopped.
void tidy(const Crowd& crowd, Fields& fields, Random& random, std::vector<Route>& routes);

}  // namespace pincer::crowd
