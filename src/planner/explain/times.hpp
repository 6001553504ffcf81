#pragma once

#include <optional>

#include "planner/explain/explain.hpp"

namespace pincer::explaining {

/// Why the rules' windows, stretches and moments do not fit together, if they do not.
Pausable<std::optional<Reason>> clashOfTimes(const Scenario& scenario, Budget& budget);

}  // namespace pincer::explaining
