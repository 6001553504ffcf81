// The study in section IV of Wang, Malik and Nareyek's "Multi-Unit Tactical Pathplanning", on scenarios of
// our own making: theirs were not published.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "planner/planner.hpp"

namespace pincer::classroom {

/// The trials take turns. The first two kinds are built around a plan, and so have one.
inline constexpr std::array kTimeBounds{"high", "medium", "low"};

/// Three units in a maze of 26 by 29 cells, with six movement and three terrain rules: case A. Case B adds
/// three interaction rules to the same scenario. The same arguments give the same text on every machine.
std::string trialText(std::uint32_t seed, int trial, bool caseB);

struct Measurement {
  Answer answer;
  double milliseconds = 0;  ///< The checker's time included.
};

Measurement measure(const Scenario& scenario, Method method);

}  // namespace pincer::classroom
