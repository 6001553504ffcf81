// Plans one unit after another, each by a sweep around those before it. It takes every word of the language,
// and maps of any size. For a lone unit it finds the shortest plan, but with several it may miss one.
#pragma once

#include <optional>
#include <span>

#include "planner/tactical/context.hpp"

namespace pincer::sweeps {

/// Returns whether it has a plan, or a proof that there is none.
Pausable<bool> plan(tactical::Context& context, std::span<const int> rules, std::optional<Plan>& plan);

}  // namespace pincer::sweeps
