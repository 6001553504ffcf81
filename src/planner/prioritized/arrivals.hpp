// A proof for stories in which units meet. It carries each unit's earliest tick on every cell from one moment
// to the next, so it covers every place where they could meet.
#pragma once

#include <span>

#include "planner/prioritized/story.hpp"

namespace pincer::prioritized {

/// Whether the moments of these units, and what must follow them, cannot happen in time even if nobody is
/// ever in the way.
Pausable<bool> provedTooLate(const Mission& mission, const Story& story, std::span<const int> units);

}  // namespace pincer::prioritized
