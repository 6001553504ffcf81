#pragma once

#include <cstdint>

#include "planner/planner.hpp"

namespace pincer::live::staging {

/// Plans on at most `work` of the budget. A far horizon is mostly spent standing still, and a run may call
/// for thousands of plans, so the plan may end early. It keeps the same rules if all stand still from then
/// on.
Pausable<Answer> planAhead(const Scenario& scenario, std::int64_t work, Budget& budget);

}  // namespace pincer::live::staging
