// Plans some units while the others are held to their paths. Those are pinned, so any planner will do.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/choice.hpp"
#include "planner/planner.hpp"

namespace pincer::replanning {

/// With every planned unit pinned to its path, but for the `free` ones, which are in ascending order.
Scenario holding(const Scenario& scenario, const std::vector<Path>& paths, std::span<const int> free);

struct Attempt {
  std::optional<Plan> plan;  ///< The checker has passed it.
  bool refuted = false;      ///< It is proved that there is none.
};

/// Plans the scenario for these rules with at most so much work.
Pausable<Attempt> attemptWithin(Budget& budget, std::int64_t allowance, const Scenario& scenario,
                                std::span<const int> rules, const Guess& guess);

/// The same for only the `free` units. The paths of the others are legal.
Pausable<Attempt> planAround(Budget& budget, std::int64_t allowance, const Scenario& scenario,
                             std::span<const int> rules, const std::vector<Path>& paths,
                             std::span<const int> free);

/// The planned units that can move, in ascending order.
std::vector<int> movableUnits(const Scenario& scenario);

/// The movable units in sets that no rule or moment ties to each other.
std::vector<std::vector<int>> tiedSets(const Scenario& scenario, std::span<const int> rules);

/// About what it takes to check the plan.
inline std::int64_t workToCheck(const Scenario& scenario, int lastTick) {
  return 20 * (std::ssize(scenario.units) + std::ssize(scenario.rules)) * (lastTick + 1);
}

}  // namespace pincer::replanning
