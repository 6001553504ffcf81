// A complete search for a timeless crowd (LaCAM: Okumura, 2023). It goes depth first through the positions of
// all units at once. Each time it comes back to one, it fixes another choice of steps for its first few
// units, and lets PIBT fill in the rest, until every choice for all units has had its turn.
#pragma once

#include <optional>

#include "planner/crowd/crowd.hpp"

namespace pincer::crowd {

/// A path for each unit, or none when it is proved that there are none. Throws Stopped.
Pausable<std::optional<std::vector<TilePath>>> searchPositions(const Crowd& crowd, TileFields& fields,
                                                               Random& random);

/// The units that the crowd planner moves, in the order in which they first choose their steps.
std::vector<std::int16_t> firstOrder(const Crowd& crowd, TileFields& fields);

}  // namespace pincer::crowd
