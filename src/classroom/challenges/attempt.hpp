// The paths that a student has drawn. docs/challenges.md has the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenario/scenario.hpp"

namespace pincer::classroom {

struct Attempt {
  std::string name;
  /// For each of the scenario's units, its cell after each move. A move to the same cell waits for a beat.
  std::vector<std::vector<Cell>> moves;
};

/// Throws ImportError.
Attempt readAttempt(const Scenario& scenario, std::string_view text);

}  // namespace pincer::classroom
