// A unit costs the tick of its last step, so it is best off on a cell where it can wait out its late windows.
#pragma once

#include <optional>
#include <span>

#include "planner/prioritized/itinerary.hpp"

namespace pincer::prioritized {

/// The cell on which the actor, setting out from `stand`, could soonest do all these errands and rest by just
/// standing there. None if there is no such cell nearby, or nothing to wait for. The first errand is due
/// first.
Pausable<std::optional<Cell>> homeFor(const Mission& mission, const Placed& placed, BeatFields& fields,
                                      const Actor& actor, const Duties& duties, Stand stand,
                                      std::span<const Errand> errands, const Errand& rest);

}  // namespace pincer::prioritized
