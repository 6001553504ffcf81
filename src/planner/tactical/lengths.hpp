#pragma once

#include <optional>
#include <span>

#include "planner/tactical/problem.hpp"

namespace pincer::tactical {

/// A plan that keeps the given rules, as long as the horizon or else as short as suits it.
/// None when it is proved that there is none. Throws Stopped when that stays open.
Pausable<std::optional<Plan>> planForRules(Context& context, std::span<const int> rules,
                                           const std::vector<Path>& guesses);

/// The same with this last tick, or an earlier one if the rest is idle. None proves nothing about other
/// lengths.
Pausable<std::optional<Plan>> planOfLength(Context& context, std::span<const int> rules, int length,
                                           const std::vector<Path>& guesses);

/// The least last tick that the routes and these rules allow a scenario without a horizon.
int shortestLength(const Context& context, std::span<const int> rules);

/// False if a long plan exists whenever a short one does.
bool lengthMatters(const Scenario& scenario);

/// Without a horizon, drops the ticks after the last step that no rule needs.
Plan trimmed(Plan plan, const Problem& problem, std::span<const int> rules);

}  // namespace pincer::tactical
