// Dragging the bars of the timeline.
#pragma once

#include <cstdint>

#include "editor/scene.hpp"

namespace pincer::editor {

enum class Grip : std::uint8_t { Start, Body, End };

/// A window's ticks on the axis, counted from `origin`. It may reach past the axis's end.
TickRange ticksOf(const Range& window, int origin, int rate);
/// It ends before the moment of its `until`, and may then hold no tick.
TickRange ticksOf(const Scene& scene, const Rule& rule);

/// The ticks between two snapping points, given the pixels in a unit of time.
int snapFor(int rate, float pixelsPerTime);

/// One drag of a window, in ticks from the window's origin.
struct WindowDrag {
  Range window;
  Grip grip = Grip::Body;
  int rate = 1;
  int snap = 1;
  int limit = 0;  ///< The axis's end. An end that is pulled beyond it becomes open.

  /// The window after the pointer has moved by so many ticks.
  [[nodiscard]] Range movedBy(double ticks) const;
};

}  // namespace pincer::editor
