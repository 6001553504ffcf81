#pragma once

#include <cstdint>
#include <vector>

#include "editor/scene.hpp"

namespace pincer::editor {

/// How many ticks units spend in each cell on their ways, walking or waiting. One that is at rest for good
/// counts no more.
struct Congestion {
  static constexpr int kHottest = 15;

  /// By cell, from 0 for none to kHottest. It grows as the square root of the ticks.
  std::vector<std::uint8_t> levels;
  /// From here on a cell is hottest. One used cell in a hundred has more, so that no single jam hides all
  /// else.
  int hotTicks = 0;
};

Congestion congestionOf(const Scene& scene);

}  // namespace pincer::editor
