// Lowers a plan's cost, with the planner that suits it.
#pragma once

#include <span>

#include "planner/planner.hpp"
#include "planner/tactical/context.hpp"

namespace pincer {

/// Replaces the answer's plan with ever cheaper ones that keep these rules, until it throws Stopped or has
/// nothing left to try. Sets `optimal` and `lowerBound` as far as it proves them.
Pausable<> improveAnswer(tactical::Context& context, std::span<const int> rules,
                         const CostListener& onCheaper, Answer& answer);

}  // namespace pincer
