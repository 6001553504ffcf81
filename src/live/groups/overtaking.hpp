#pragma once

#include "live/groups/walkers.hpp"

namespace pincer::live {

/// For a unit whose next cell is taken. Has it pull out beside a slower unit, or open another lane beside a
/// queue, which keeps a crowd from rounding each corner in single file. Returns whether it has stepped.
bool overtakes(Turn& turn, Walkers& walkers, int unit);

}  // namespace pincer::live
