#pragma once

#include <string>

#include "scenario/scenario.hpp"

namespace pincer {

/// Tidy text that reads back as the same scenario.
std::string writeScenario(const Scenario& scenario);

/// One rule's line, leaving out what has its default.
std::string writeRule(const Scenario& scenario, const Rule& rule);

/// A tick as a time for people to read, to two decimals.
std::string writeTime(const Scenario& scenario, int tick);

}  // namespace pincer
