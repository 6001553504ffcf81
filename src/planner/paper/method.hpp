// The solving strategy of section III of Wang, Malik and Nareyek, "Multi-Unit Tactical Pathplanning".
#pragma once

#include <optional>
#include <string>

#include "planner/paper/listener.hpp"
#include "planner/tactical/context.hpp"

namespace pincer::paper {

/// Neither a plan nor a proof means that the method ran out of options, which proves nothing.
struct Result {
  std::optional<Plan> plan;
  bool proved = false;
};

/// Names the first thing in the scenario that the method has no notion of.
std::optional<std::string> unsupportedFeature(const Scenario& scenario);

/// The scenario has no unsupported feature. Throws Stopped if the budget ends.
Result plan(tactical::Context& context, Stages& stages, Listener* listener = nullptr);

}  // namespace pincer::paper
