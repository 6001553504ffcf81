#pragma once

#include "planner/tactical/problem.hpp"

namespace pincer::tactical {

/// Proves, if it can, that no plan of any length keeps the rules of a scenario without a horizon.
/// `shortest` is the least last tick that they allow.
Pausable<bool> provedForEveryLength(Context& context, std::span<const int> rules, int shortest);

/// The same for two units that have no room to pass. It takes longer, and gives up after `allowance`.
Pausable<bool> provedByAPair(Context& context, std::span<const int> rules, std::int64_t allowance);

}  // namespace pincer::tactical
