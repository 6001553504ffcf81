#pragma once

#include <vector>

#include "live/groups/standoffs.hpp"

namespace pincer::live {

/// Sorts ranks that come in the order of their units. It takes linear time, since it runs in every tick.
void sortRanks(std::vector<Rank>& ranks);

}  // namespace pincer::live
