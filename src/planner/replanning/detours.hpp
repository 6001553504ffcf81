// A path that an edit leaves valid may still have lost its sense: it goes round a wall that is gone, or to a
// place that no rule names any more.
#pragma once

#include <span>

#include "planner/replanning/differences.hpp"
#include "planner/tactical/context.hpp"

namespace pincer::replanning {

/// Gives new paths to the units that gain by the edit. The plan keeps these rules, before and after.
Pausable<> dropDetours(tactical::Context& context, const Precedent& earlier, const Draft& draft,
                       const Differences& differences, std::span<const int> rules, Plan& plan);

}  // namespace pincer::replanning
