// What distances and counting alone say about a crowd.
#pragma once

#include "planner/crowd/crowd.hpp"

namespace pincer::crowd {

/// For each unit, a tick before which it cannot take its last step after what is given of its path; kNever
/// if it has a task that it cannot run at all, or not in time.
Pausable<std::vector<int>> earliestRests(const Crowd& crowd, TileFields& fields);

/// Whether these rests, or a lack of resting places, prove that no plan keeps the rules.
bool provedHopeless(const Crowd& crowd, const Partition& partition, const std::vector<int>& rests);

/// No plan costs less, wherever the constrained units go.
std::int64_t lowerBoundOf(const Partition& partition, const std::vector<int>& rests);

}  // namespace pincer::crowd
