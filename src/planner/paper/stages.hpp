#pragma once

#include <cstdint>
#include <vector>

#include "grid/map.hpp"

namespace pincer::paper {

/// What the paper's method did on its way, for drawing. The lists of events stop growing at kMostEvents.
struct Stages {
  static constexpr std::size_t kMostEvents = 20'000;

  /// Where one unit could meet one movement rule. Worked out anew whenever its reference has a new path.
  struct Positions {
    int rule = 0;
    int unit = 0;
    std::vector<Cell> critical;
    std::vector<Cell> valid;  ///< Those that are left after filtering.
  };

  struct Expansion {
    int unit = 0;
    Cell cell;
    int tick = 0;
    Cell planningNode;
  };

  struct Backtrack {
    int unit = 0;
    bool overOrder = false;  ///< To another order of units, and not just another planning node or movement.
    std::int64_t afterExpansions = 0;
  };

  std::vector<Positions> positions;  ///< The latest for each rule and unit.
  std::vector<int> firstOrder;       ///< Most constrained first.
  std::vector<int> order;            ///< The one that succeeded.
  std::vector<Expansion> expansions;
  std::vector<Backtrack> backtracks;
  std::int64_t expansionCount = 0;
  std::int64_t backtrackCount = 0;

  void addBacktrack(int unit, bool overOrder) {
    if (backtrackCount++ < static_cast<std::int64_t>(kMostEvents)) {
      backtracks.push_back({unit, overOrder, expansionCount});
    }
  }
};

}  // namespace pincer::paper
