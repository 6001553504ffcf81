#pragma once

#include <optional>

#include "planner/explain/explain.hpp"

namespace pincer::explaining {

/// Moments that open doors, and of which none can come about while all those doors are shut.
Pausable<std::optional<Reason>> leversOutOfReach(const Scenario& scenario, Budget& budget);

}  // namespace pincer::explaining
