#pragma once

#include <functional>
#include <optional>
#include <span>

#include "planner/tactical/context.hpp"

namespace pincer {

using Planning = std::function<Pausable<std::optional<Plan>>()>;

/// Runs a planner. Once that has spent its `headStart`, is doubtful or has given up, the prover takes turns
/// with it. None when either proves that there is no plan. Throws Stopped if that stays open.
Pausable<std::optional<Plan>> planOrProve(tactical::Context& context, std::span<const int> rules,
                                          std::int64_t headStart, const Planning& planning);

}  // namespace pincer
