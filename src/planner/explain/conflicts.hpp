#pragma once

#include <vector>

#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// Shrinks the rules, which cannot hold together, to a conflict. Returns whether that is minimal.
Pausable<bool> shrinkToConflict(const Scenario& scenario, std::vector<int>& rules, Trials& trials);

/// Shrinks the rules, for which no plan has been found, for as long as a trial finds none. Sets `proved` once
/// the rest is proved to have none.
Pausable<> shrinkToHardPart(const Scenario& scenario, std::vector<int>& rules, Trials& trials, bool& proved);

}  // namespace pincer::explaining
