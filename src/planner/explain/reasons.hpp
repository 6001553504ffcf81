#pragma once

#include <vector>

#include "planner/explain/explain.hpp"
#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// True of any conflict, or of any hard part if it is not `proved`. It needs no trial.
Reason generalReason(const Scenario& scenario, const std::vector<int>& rules, bool proved);

/// The most telling reason that further trials bear out.
Pausable<Reason> reasonFor(const Scenario& scenario, const std::vector<int>& conflict, Trials& trials);

}  // namespace pincer::explaining
