// The crowd planner, for many units of which most have rules that concern themselves alone.
#pragma once

#include <optional>

#include "planner/crowd/casting.hpp"
#include "planner/tactical/world.hpp"

namespace pincer::crowd {

struct Attempt {
  std::optional<Plan> plan;
  bool refuted = false;  ///< It is proved that there is no plan.
  std::int64_t lowerBound = 0;
};

/// Paths of `guesses` are kept where they serve. Each `round` tries differently. Throws Stopped.
Attempt attempt(tactical::World& world, std::span<const int> rules, const Casting& casting,
                const std::vector<Path>& guesses, int round);

}  // namespace pincer::crowd
