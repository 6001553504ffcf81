#pragma once

#include <vector>

#include "planner/explain/explain.hpp"
#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// True of any conflict, and needs no trial.
Reason generalReason(std::size_t rules, bool minimal);

/// The most telling reason that further trials bear out, if there is one.
Pausable<std::optional<Reason>> reasonFor(const Scenario& scenario, const std::vector<int>& conflict,
                                          Trials& trials);

/// A picture for a conflict that has no such reason.
Pausable<std::optional<Picture>> anyParting(const Scenario& scenario, Budget& budget);

}  // namespace pincer::explaining
