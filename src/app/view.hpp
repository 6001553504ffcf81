#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/congestion.hpp"
#include "editor/editor.hpp"
#include "editor/rule_geometry.hpp"
#include "editor/windows.hpp"

namespace pincer::app {

/// Something on the canvas that can be pressed or dragged. The page mirrors these in HTML, which gives
/// them to the keyboard and to screen readers.
struct Control {
  std::string id;  ///< A command's, or empty if it is only for dragging.
  std::string label;
  editor::Vec low;
  editor::Vec high;
  std::optional<bool> on;
  bool disabled = false;

  bool operator==(const Control&) const = default;
};

/// A bar of the timeline while it is dragged.
struct HeldWindow {
  editor::WindowDrag drag;
  float pixelsPerTick = 1;
  Range latest;
};

/// Everything that the panels show and change.
struct View {
  editor::Editor editor;
  std::optional<int> hoveredRule;
  std::optional<Cell> hoveredCell;
  std::optional<HeldWindow> windowDrag;
  std::optional<int> scrolledToRow;
  bool scrollToTop = false;
  unsigned legendKeys = 0;  ///< A bit for each kind of mark that a live run of this scene has shown.
  /// Of the plan on stage, while the heat map is on.
  std::optional<editor::Congestion> congestion;
  bool shift = false;
  bool pinching = false;  ///< Since the last press, a second finger has come down.

  /// While the page has the pointer: the cells that it has been over, and whether each began a stroke.
  std::optional<std::vector<std::pair<Cell, bool>>> pointed;
  Cell lastPointed;

  std::vector<Control> controls;
  std::string focusedControl;
  /// Run after the frame, since an edit replaces the scene that the panels are reading.
  std::vector<std::function<void()>> deferred;

  [[nodiscard]] const editor::Scene& scene() const { return editor.workspace.scene(); }
  [[nodiscard]] const editor::Playback& playback() const { return editor.workspace.playback; }
  [[nodiscard]] bool live() const { return editor.workspace.live(); }
  [[nodiscard]] std::optional<int> shownRule() const;
  /// Of the `flee` orders up to the playhead.
  [[nodiscard]] std::vector<const Region*> escapePoints() const;
  /// For a rule about a place or area, the cells on which it holds.
  [[nodiscard]] const std::vector<Span>& zoneOf(int rule) const;
  [[nodiscard]] const editor::Plot& plotOf(int rule) const;

 private:
  /// For one revision of the workspace and one rule.
  template <typename Value>
  using Cached = std::optional<std::pair<std::pair<int, int>, Value>>;

  mutable Cached<std::vector<Span>> zone_;
  mutable Cached<editor::Plot> plot_;
};

}  // namespace pincer::app
