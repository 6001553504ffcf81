// Fits a plan that knows no time to speeds, slow ground and the windows of doors. The units keep their steps
// and the order in which they visit each cell. Every step is put off until it fits, and no further, so this
// finds a timing if the order allows one.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer::live {

/// A step of a plan, with what must come before it.
struct OrderedStep {
  Cell to;
  int tick = 0;
  int after = -1;      ///< The unit that is on that cell before it, if any,
  int afterSteps = 0;  ///< and the steps that this one has taken when it is there.
};

/// By unit.
std::vector<std::vector<OrderedStep>> orderedStepsOf(std::span<const Path> paths);

/// `firstTicks` has the earliest tick of each unit's first step. It gives up after about `work`.
std::optional<std::vector<Path>> retimed(const Scenario& scenario, std::span<const Path> paths,
                                         std::span<const int> firstTicks, Budget& budget, std::int64_t work);

}  // namespace pincer::live
