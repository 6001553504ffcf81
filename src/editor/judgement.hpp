// What the workers have found out about the level, as far as it is shown.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grid/map.hpp"

namespace pincer::editor {

/// How much of the time each cell is watched.
struct Exposure {
  int width = 0;
  int ticks = 0;
  int watchers = 0;
  std::vector<int> seenTicks;  ///< Row by row.

  [[nodiscard]] bool fits(const Map& map) const {
    return width == map.width && seenTicks.size() == map.ground.size();
  }
  /// Only a cell that is never seen has 0, and only one that always is has 100.
  [[nodiscard]] int percentAt(Cell cell) const;
  /// For the heat map, by cell.
  [[nodiscard]] std::vector<std::uint8_t> levels() const;
};

/// The cells that valid plans use. There are none without a plan.
struct Ways {
  std::vector<Span> sure;
  std::vector<Span> undecided;
  std::optional<int> upToTick;  ///< Longer plans may use more.
};

/// The overlays outlast an edit until newer ones come, so that they do not blink during a drag.
struct Judgement {
  std::optional<Exposure> exposure;
  std::optional<Ways> ways;
  std::vector<std::string> slack;  ///< In sentences, for the first of the current text's rules.
  bool slackEnded = false;         ///< No more will come.
  int edition = 0;                 ///< Rises with each exposure.
};

}  // namespace pincer::editor
