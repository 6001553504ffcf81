#pragma once

#include "planner/crowd/fields.hpp"

namespace pincer::crowd {

/// Keeps the routes that will do, and finds new ones for the other units, moving aside whoever is in their
/// way. Returns false when that stops making headway, which proves nothing.
bool mend(const Crowd& crowd, Fields& fields, Random& random, std::vector<Route>& routes, int lastTick);

}  // namespace pincer::crowd
