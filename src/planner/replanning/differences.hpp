// What an edit has made easier.
#pragma once

#include <vector>

#include "planner/replanning/draft.hpp"

namespace pincer::replanning {

struct Differences {
  Differences(const Scenario& before, const Scenario& after, const Draft& draft);

  /// By unit: its speed or its kind has changed, or a rule of its own has changed or gone.
  std::vector<bool> released;
  /// By unit: it is released, or such a rule referred to it.
  std::vector<bool> concerned;
  /// Cells on which the ground, a door or a unit may be less in the way than it was.
  std::vector<Cell> openings;
};

}  // namespace pincer::replanning
