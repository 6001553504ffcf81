#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer::test {

inline constexpr std::int64_t kNoPlan = 1'000'000;

/// The scenario with this one unit, and no rule.
Scenario aloneOnStage(const Scenario& scenario, const Unit& unit);

/// Every way to add a tick to the path of the one unit of `alone` that the checker allows.
std::vector<Path> oneTickLonger(Scenario& alone, const Path& path);

/// Tries every combination of paths and moments within the horizon. None if there are too many.
std::optional<std::int64_t> lowestCostByBruteForce(const Scenario& scenario);

}  // namespace pincer::test
