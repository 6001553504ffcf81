// Decides in which order the walkers step, and what each does about a unit in its way.
#pragma once

#include "live/groups/walkers.hpp"

namespace pincer::live {

/// Steps all walkers that have somewhere to go, and then follows up on those that have moved for any reason.
void moveWalkers(const Turn& turn, Walkers& walkers);

}  // namespace pincer::live
