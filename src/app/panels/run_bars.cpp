#include "app/panels/run_bars.hpp"

#include <algorithm>
#include <cmath>

#include "app/panels/widgets.hpp"
#include "app/render/liveries.hpp"
#include "editor/live/narration.hpp"

namespace pincer::app {
namespace {

using editor::Item;
using EventKind = live::Event::Kind;

constexpr float kReach = 8;

/// Finds the mark of a row that is nearest to the pointer, and claims the pointer only while there is one.
class Hover {
 public:
  Hover(float y, const Theme& theme) : y_(y), theme_(theme), nearest_(theme.px(kReach)) {}

  void offer(int index, float x) {
    const Vec pointer = fromImGui(ImGui::GetMousePos());
    if (std::abs(pointer.y - y_) > theme_.px(kReach + 3) || std::abs(pointer.x - x) > nearest_) return;
    nearest_ = std::abs(pointer.x - x);
    index_ = index;
  }
  [[nodiscard]] std::optional<int> index() const { return index_; }

  /// Returns whether it was clicked.
  [[nodiscard]] bool show(const std::string& tip) const {
    ImGui::SetCursorScreenPos(ImGui::GetMousePos() - ImVec2{2, 2});
    const bool clicked = ImGui::InvisibleButton("mark", {4, 4});
    if (!hovering()) return clicked;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    tooltip(theme_, tip);
    return clicked;
  }

 private:
  float y_;
  const Theme& theme_;
  float nearest_;
  std::optional<int> index_;
};

/// Ends and failures outrank what merely happens along the way.
bool decisive(EventKind kind) {
  return kind >= EventKind::Arrive;
}

ImU32 colourOf(EventKind kind, const Theme& theme) {
  switch (kind) {
    case EventKind::Replan: return theme.accent;
    case EventKind::Wait: return theme.warning;
    case EventKind::Arrive:
    case EventKind::Escape: return theme.good;
    case EventKind::Fail:
    case EventKind::Capture: return theme.bad;
    default: return theme.muted;
  }
}

ImU32 colourOf(const Order& order, const std::vector<Livery>& liveries, const Theme& theme) {
  if (order.changesMap()) return order.deed >= Deed::Wall ? theme.wall : theme.door;
  if (order.subjects.empty()) return theme.accent;
  const ImU32 first = liveries[order.subjects[0]].colour;
  const bool alike =
      std::ranges::all_of(order.subjects, [&](int unit) { return liveries[unit].colour == first; });
  return alike ? first : theme.accent;
}

}  // namespace

void showOrderMarks(View& view, const Axis& axis, float y, const Theme& theme) {
  editor::Workspace& workspace = view.editor.workspace;
  const Scenario& scenario = workspace.scenario();
  const std::vector<Livery> liveries = liveriesOf(view, theme);
  Hover hover(y, theme);
  for (int index = 0; index < std::ssize(scenario.orders); ++index) {
    const Order& order = scenario.orders[index];
    // An order whose event has not come waits, pale, at the end of the axis.
    const std::optional<int> tick = workspace.recording().tickOf(index);
    const Vec at{axis.at(tick.value_or(axis.end)), y};
    const ImU32 colour = mixed(theme.panel, colourOf(order, liveries, theme), tick ? 1 : 0.4F);
    const bool selected = workspace.selected({Item::Kind::Order, index});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddNgonFilled(toImGui(at), theme.px(selected ? 10 : 7.5F), selected ? theme.text : theme.panel, 4);
    list.AddNgonFilled(toImGui(at), theme.px(6), colour, 4);
    hover.offer(index, at.x);
  }
  const std::optional<int> index = hover.index();
  if (!index || !hover.show(editor::sentenceOf(scenario, scenario.orders[*index]))) return;
  view.deferred.emplace_back([&workspace, order = *index] { workspace.visit({Item::Kind::Order, order}); });
}

void showEventMarks(View& view, const Axis& axis, float y, const Theme& theme) {
  editor::Workspace& workspace = view.editor.workspace;
  const std::span<const Telling> events = workspace.recording().events();
  const editor::EventFilter wanted(workspace);
  Hover hover(y, theme);
  for (const bool large : {false, true}) {
    int last = -1;
    for (int index = 0; index < std::ssize(events); ++index) {
      const Telling& event = events[index];
      if (event.tick == last || decisive(event.kind) != large || !wanted(event)) continue;
      const float x = axis.at(last = event.tick);
      const ImU32 colour =
          mixed(theme.panel, colourOf(event.kind, theme), event.tick > workspace.playback.tick() ? 0.45F : 1);
      const Vec half = large ? Vec{theme.px(4.5F), theme.px(4.5F)} : Vec{theme.px(1), theme.px(5)};
      fillBox(Vec{x, y} - half, Vec{x, y} + half, colour, half.x);
      hover.offer(index, x);
    }
  }
  const std::optional<int> index = hover.index();
  if (index && hover.show(events[*index].sentence)) workspace.playback.seek(events[*index].tick);
}

void drawShutTimes(const View& view, int door, const Axis& axis, float y, const Theme& theme) {
  const int stride = static_cast<int>(1 / axis.pixelsPerTick()) + 1;
  const float half = theme.px(5);
  for (int tick = 0; tick <= axis.end; tick += stride) {
    const int first = tick;
    while (tick <= axis.end && view.editor.workspace.shut(door, tick)) tick += stride;
    if (tick == first) continue;
    fillBox({axis.at(first), y - half}, {std::max(axis.at(tick), axis.at(first) + theme.px(2)), y + half},
            theme.door, theme.px(3));
  }
}

}  // namespace pincer::app
