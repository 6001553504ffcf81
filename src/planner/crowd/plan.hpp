// The crowd planner, for many units of which most have rules that concern themselves alone.
#pragma once

#include <optional>

#include "planner/crowd/partition.hpp"
#include "planner/tactical/context.hpp"

namespace pincer::crowd {

struct CrowdResult {
  std::optional<Plan> plan;
  bool refuted = false;  ///< It is proved that there is no plan.
  std::int64_t lowerBound = 0;
};

/// Paths of `guesses` are kept where they serve. Each `round` tries differently. Throws Stopped.
Pausable<CrowdResult> attempt(tactical::Context& context, std::span<const int> rules,
                              const Partition& partition, const std::vector<Path>& guesses, int round);

}  // namespace pincer::crowd
