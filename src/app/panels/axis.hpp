#pragma once

#include <algorithm>
#include <cmath>

namespace pincer::app {

/// Maps the ticks from 0 to `end` to the columns from `left` to `right`.
struct Axis {
  float left = 0;
  float right = 0;
  int end = 0;

  [[nodiscard]] float pixelsPerTick() const { return (right - left) / static_cast<float>(std::max(end, 1)); }
  /// Ticks beyond the end stand at the end.
  [[nodiscard]] float at(double tick) const {
    return std::round(left + static_cast<float>(std::min<double>(tick, end)) * pixelsPerTick());
  }
};

}  // namespace pincer::app
