// The last stage of every planner, which makes the motion of a valid plan believable. docs/motion.md
// describes it.
#pragma once

#include <span>
#include <vector>

#include "planner/tactical/context.hpp"

namespace pincer::motion {

/// Takes out needless steps and turns, and then follows the scenario's style, its seed and its `wander`
/// rules. The plan keeps these rules, before, after, and whenever this is paused or stopped. `kept` is empty,
/// or says which paths must stay. `effort` is the work that went into the plan, by which this measures its
/// own.
Pausable<> polish(tactical::Context& context, std::span<const int> rules, const std::vector<bool>& kept,
                  std::int64_t effort, Plan& plan);

}  // namespace pincer::motion
