// PIBT tick after tick, for a crowd with doors, leads, slow ground, mixed speeds or several errands.
#pragma once

#include "planner/crowd/fields.hpp"

namespace pincer::crowd {

/// Routes that are free of collisions as far as it could help. It does not look far ahead, so some may be
/// late, break a limit, or stop short; a unit that found no step at all has none.
std::vector<Route> march(const Crowd& crowd, Fields& fields, Random& random);

}  // namespace pincer::crowd
