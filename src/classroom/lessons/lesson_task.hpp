#pragma once

#include <string>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer::classroom {

/// Why a student's text and its plan or run fail a task of rules; empty if they pass. The map, the doors, the
/// places, the groups and the units must be as in `set`, and the paths must keep the rules of `check`. Its
/// orders must stand in the text too.
std::string shortfallOf(const Scenario& set, const std::string& text, const std::string& check, Plan plan,
                        bool live = false);

}  // namespace pincer::classroom
