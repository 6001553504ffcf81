#pragma once

#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "planner/explain/explain.hpp"

namespace pincer::explaining {

/// Where a subject of the rule can be under the other rules, against where this one wants it, at a tick at
/// which the two part. None if propagation sees no such tick.
Pausable<std::optional<Picture>> partingOf(const Scenario& scenario, int rule, Budget& budget);

/// Everywhere that the rule's first subject could walk to, against where the rule wants it, if no cell is
/// in both. It heeds only the walls.
Pausable<std::optional<Picture>> wallBetween(const Scenario& scenario, int rule, Budget& budget);

}  // namespace pincer::explaining
