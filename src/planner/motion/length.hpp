// Without a horizon, a plan ends as soon as it can. Units that wait, stroll or take a detour need a longer
// one.
#pragma once

#include "planner/motion/draft.hpp"

namespace pincer::motion {

/// The least time that a plan gives to wandering, if it has no horizon.
inline constexpr int kLeastWandering = 20;

/// Lets the planned units stand for about as long as they might need, or for as long as the plan stays valid.
void lengthen(tactical::Context& context, std::span<const int> rules, Plan& plan);

/// The last tick that the draft needs, at least `least`.
int neededLength(Draft& draft, int least);

/// Ends the plan there, unless a rule about its end then breaks.
void shorten(const Scenario& scenario, std::span<const int> rules, int lastTick, Plan& plan);

}  // namespace pincer::motion
