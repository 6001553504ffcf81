#pragma once

#include <optional>

#include "base/budget.hpp"
#include "planner/explain/explain.hpp"

namespace pincer::explaining {

/// Two rules on one subject that ask at the same tick for what no cell can give, however it moves.
std::optional<Reason> contradictionIn(const Scenario& scenario, Budget& budget);

}  // namespace pincer::explaining
