// What a search did, in one shape for all methods. web/src/modules/tutor.d.ts says more of each part.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace pincer::classroom {

/// Says why a method cannot be watched on a scene.
struct TraceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An entry of the legend. The role says how it is drawn.
struct Kind {
  std::string role;
  std::string label;
};

/// A cell is y * width + x, and -1 is none.
struct Trace {
  using Column = std::vector<std::int32_t>;

  struct Steps {
    std::vector<std::string> captions;
    Column stage, changesEnd, expansions, cell, unit, tick;
  };

  /// Each is the whole new state of one cell.
  struct Changes {
    Column cell, marks, parent, previous, values;
  };

  struct Lines {
    Column kind, unit, from, until, cellsEnd, cells;
  };

  struct Totals {
    std::int64_t expansions = 0;  ///< The search's own count.
    std::string counted = "expansions";
    double milliseconds = 0;  ///< Of a run without the listener.
    std::optional<std::int64_t> cost;
    bool cut = false;  ///< The memory bound was reached, so the last step skips to the outcome.
  };

  std::string title;
  std::string note;
  std::vector<Kind> legend;
  std::vector<std::string> valueNames;
  std::vector<std::string> stages;
  Steps steps;
  Changes changes;
  Lines lines;
  Totals totals;
};

}  // namespace pincer::classroom
