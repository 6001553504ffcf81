// A crowd knows doors only by their windows, and other units only by paths that end. This puts cues and loops
// into those terms.
#pragma once

#include <span>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer::crowd {

/// Whether a moment opens a door, or it has no horizon although something may walk or turn for ever.
bool needsSettling(const Scenario& scenario);

/// Each door that a moment opens has windows instead. The scenario has a horizon.
Scenario withMomentsAt(Scenario scenario, std::span<const int> moments);

/// Cuts a plan for a scenario without a horizon short, soon after its planned units are at rest.
void endSooner(const Scenario& scenario, std::span<const int> rules, Plan& plan);

}  // namespace pincer::crowd
