#include "app/panels/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/panels/controls.hpp"
#include "app/panels/widgets.hpp"
#include "service/sentences.hpp"

namespace pincer::app {
namespace {

// In CSS pixels.
constexpr float kMargin = 12;
constexpr float kControlsHeight = 46;
constexpr float kScrubberHeight = 42;
constexpr float kRowHeight = 23;
constexpr float kNarrowestWithRules = 560;

/// Whole rows, or half of one more where the list scrolls.
float visibleRows(const editor::Scene& scene, Vec canvas, const Theme& theme) {
  if (canvas.x < theme.px(kNarrowestWithRules)) return 0;
  const float room = std::floor(canvas.y * 0.23F / theme.px(kRowHeight));
  const auto rules = static_cast<float>(scene.scenario().rules.size());
  return rules <= room ? rules : room < 2 ? 0 : room - 0.5F;
}

/// Maps ticks to the columns from `left` to `right`.
struct Axis {
  float left;
  float right;
  int lastTick;

  [[nodiscard]] float at(double tick) const {
    return std::round(std::lerp(left, right, static_cast<float>(tick / std::max(lastTick, 1))));
  }
};

void numberTheAxis(const Axis& axis, int rate, float top, const Theme& theme) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  int every = 1;
  while (every * rate <= axis.lastTick && axis.at(every * rate) - axis.left < theme.px(44)) {
    every = std::to_string(every)[0] == '2' ? every / 2 * 5 : every * 2;
  }
  for (int time = 0; time * rate <= axis.lastTick; time += every) {
    const std::string text = std::to_string(time);
    drawText(list, *theme.smallFont, {axis.at(time * rate) - textSize(*theme.smallFont, text).x / 2, top},
             theme.muted, text);
  }
}

void showScrubber(const editor::Scene& scene, editor::Playback& playback, const Axis& axis, float top,
                  const Theme& theme) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float y = top + theme.px(28);
  const float half = theme.px(2);
  list.AddRectFilled({axis.left, y - half}, {axis.right, y + half}, theme.border, half);
  if (axis.lastTick == 0) return;

  ImGui::SetCursorScreenPos({axis.left - theme.px(kMargin), top});
  ImGui::InvisibleButton("scrubber",
                         {axis.right - axis.left + 2 * theme.px(kMargin), theme.px(kScrubberHeight)});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    playback.scrub(1.0 * (ImGui::GetMousePos().x - axis.left) / (axis.right - axis.left) * axis.lastTick);
  }
  if (ImGui::IsItemDeactivated()) playback.pause();

  numberTheAxis(axis, scene.scenario().rate, top + theme.px(3), theme);
  const float now = axis.at(playback.position());
  list.AddRectFilled({axis.left, y - half}, {now, y + half}, theme.accent, half);
  list.AddCircleFilled({now, y}, theme.px(8), theme.panel);
  list.AddCircleFilled({now, y}, theme.px(6.5F), theme.accent);
}

void drawOutcome(const Rule& rule, const RuleVerdict& verdict, const Axis& axis, float y,
                 const Theme& theme) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 colour = rule.subjects.size() == 1 ? theme.unit(rule.subjects[0]) : theme.muted;
  const float half = theme.px(4);
  list.AddRectFilled({axis.left, y}, {axis.right, y + theme.px(1)}, theme.border);
  if (verdict.window) {
    // A solid bar must hold all along, and a pale one only at its dot.
    list.AddRectFilled({axis.at(verdict.window->first) - half, y - half},
                       {axis.at(verdict.window->last) + half, y + half},
                       mixed(theme.panel, colour, rule.sometime() ? 0.25F : 0.65F), half);
  }
  if (!verdict.tick) return;
  const Vec mark{axis.at(*verdict.tick), y};
  list.AddCircleFilled(toImGui(mark), theme.px(7), theme.panel);
  if (verdict.held) return list.AddCircleFilled(toImGui(mark), theme.px(5.5F), colour);
  drawIcon(list, Icon::Broken, mark, theme.px(12), theme.bad);
}

void showRule(const editor::Scene& scene, int index, View& view, const Axis& axis, const Theme& theme) {
  const Rule& rule = scene.scenario().rules[index];
  const RuleVerdict* verdict = scene.verdict(index);
  const Vec corner = fromImGui(ImGui::GetCursorScreenPos());
  const Vec size{ImGui::GetContentRegionAvail().x, theme.px(kRowHeight)};
  ImGui::PushID(index);
  if (ImGui::InvisibleButton("rule", toImGui(size))) {
    view.selectedRule = view.selectedRule == index ? std::nullopt : std::optional(index);
  }
  ImGui::PopID();
  if (ImGui::IsItemHovered()) view.hoveredRule = index;
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal)) {
    std::string text = fmt::format("{}\nLine {}", view.ruleTexts[index], rule.line);
    if (verdict != nullptr) {
      text += ", " + outcomeOf(scene.scenario(), *verdict) + (verdict->held ? "" : ": " + verdict->reason);
    }
    tooltip(theme, text);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (view.selectedRule == index || view.hoveredRule == index) {
    list.AddRectFilled(toImGui(corner), toImGui(corner + size),
                       view.selectedRule == index ? faded(theme.accent, 0.1F) : theme.raised);
  }
  const float middle = corner.y + std::floor(size.y / 2);
  const float textLeft = theme.px(kMargin + 28);
  drawText(list, *theme.bodyFont, {textLeft, middle - theme.bodyFont->FontSize / 2}, theme.text,
           view.ruleTexts[index], axis.left - textLeft - theme.px(16));
  const Vec icon{theme.px(kMargin + 12), middle};
  if (verdict == nullptr) return list.AddCircleFilled(toImGui(icon), theme.px(2.5F), theme.muted);
  drawIcon(list, verdict->held ? Icon::Held : Icon::Broken, icon, theme.px(12),
           verdict->held ? theme.good : theme.bad);
  drawOutcome(rule, *verdict, axis, middle, theme);
}

void showRules(const editor::Scene& scene, View& view, const Axis& axis, float height, const Theme& theme) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::BeginChild("rules", {0, height});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(view.ruleTexts.size()), theme.px(kRowHeight));
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      showRule(scene, index, view, axis, theme);
    }
  }
  if (axis.lastTick > 0) {
    const ImVec2 top{axis.at(view.playback.position()), ImGui::GetWindowPos().y};
    ImGui::GetWindowDrawList()->AddRectFilled(top, top + ImVec2{theme.px(1), height},
                                              faded(theme.accent, 0.6F));
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

}  // namespace

float timelineHeight(const editor::Scene& scene, Vec canvas, const Theme& theme) {
  return theme.px(kControlsHeight) + theme.px(kScrubberHeight) +
         std::ceil(visibleRows(scene, canvas, theme) * theme.px(kRowHeight)) + theme.px(8);
}

void showTimeline(const editor::Scene& scene, View& view, Vec canvas, const Theme& theme) {
  const float top = view.camera.view().y;
  beginPanel("timeline", {0, top}, {canvas.x, canvas.y - top});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({0, top}, toImGui(canvas), theme.panel);
  list.AddRectFilled({0, top}, {canvas.x, top + theme.px(1)}, theme.border);
  ImGui::SetCursorPos({theme.px(kMargin), theme.px(9)});
  showControls(scene, view, theme);

  const float rows = visibleRows(scene, canvas, theme);
  const float edge = theme.px(2 * kMargin);
  const Axis axis{rows > 0 ? std::round(std::min(canvas.x * 0.5F, theme.px(460))) : edge,
                  canvas.x - edge - theme.px(4), view.playback.lastTick()};
  const float scrubberTop = top + theme.px(kControlsHeight);
  showScrubber(scene, view.playback, axis, scrubberTop, theme);
  view.hoveredRule.reset();
  if (rows > 0) {
    drawText(list, *theme.smallFont, {theme.px(kMargin + 6), scrubberTop + theme.px(21)}, theme.muted,
             "Rules: point at one to see it on the map", axis.left - 2 * edge);
    ImGui::SetCursorScreenPos({0, scrubberTop + theme.px(kScrubberHeight)});
    showRules(scene, view, axis, std::ceil(rows * theme.px(kRowHeight)), theme);
  }
  ImGui::End();
}

}  // namespace pincer::app
