#pragma once

#include <optional>
#include <span>

#include "planner/tactical/world.hpp"

namespace pincer::tactical {

/// A plan that keeps the given rules, as long as the horizon or else as short as suits it.
/// None when it is proved that there is none. Throws Stopped when that stays open.
std::optional<Plan> planForRules(World& world, std::span<const int> rules);

}  // namespace pincer::tactical
