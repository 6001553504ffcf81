#pragma once

#include <cstdint>
#include <optional>

#include "scenario/scenario.hpp"

namespace pincer::test {

inline constexpr std::int64_t kNoPlan = 1'000'000;

/// Tries every combination of paths and moments within the horizon. None if there are too many.
std::optional<std::int64_t> lowestCostByBruteForce(const Scenario& scenario);

}  // namespace pincer::test
