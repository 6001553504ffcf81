#pragma once

#include "planner/explain/explain.hpp"
#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// "If Ann keeps out of Cave, then Ann cannot reach Town by time 5."
std::string limitOn(const Scenario& scenario, int index);

/// The reason that any conflict has: one of its rules cannot hold under the others, and this is how near it
/// comes.
Pausable<Reason> atBest(const Scenario& conflict, Trials& trials);

/// The subject's way in a plan that comes as near to keeping the rule as any, if there is such a plan.
Pausable<std::optional<Picture>> pictureOfAMiss(const Scenario& conflict, int rule, Trials& trials);

}  // namespace pincer::explaining
