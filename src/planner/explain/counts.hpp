#pragma once

#include <optional>

#include "planner/explain/explain.hpp"

namespace pincer::explaining {

/// The most telling of the prover's counting arguments about several units, in words.
Pausable<std::optional<Reason>> countedReason(const Scenario& scenario, Budget& budget);

}  // namespace pincer::explaining
