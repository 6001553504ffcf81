#pragma once

#include <vector>

#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// With only these rules, which come first. An open door can give a unit away, so if they ask who sees whom,
/// a door whose moment they leave out does not stand open: a rule without subjects lets it open at any tick.
Scenario sceneOfConflict(const Scenario& scenario, const std::vector<int>& rules);

/// Shrinks the rules, which cannot hold together, to a conflict. Returns whether that is minimal.
Pausable<bool> shrinkToConflict(const Scenario& scenario, std::vector<int>& rules, Trials& trials);

/// Shrinks the rules, for which no plan has been found, for as long as a trial finds none. Sets `proved` once
/// the rest is proved to have none.
Pausable<> shrinkToHardPart(const Scenario& scenario, std::vector<int>& rules, Trials& trials, bool& proved);

}  // namespace pincer::explaining
