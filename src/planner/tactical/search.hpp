#pragma once

#include <optional>

#include "planner/tactical/problem.hpp"

namespace pincer::tactical {

/// A plan for the problem, or none when it is proved that there is none. Throws Stopped if the budget ends
/// first.
Pausable<std::optional<Plan>> search(const Problem& problem);

}  // namespace pincer::tactical
