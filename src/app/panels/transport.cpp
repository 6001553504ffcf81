#include "app/panels/controls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/panels/widgets.hpp"
#include "scenario/writer.hpp"

namespace pincer::app {
namespace {

constexpr float kZoomStep = 1.4F;

bool command(const Theme& theme, Icon icon, const char* hint, std::initializer_list<ImGuiKey> keys,
             bool primary = false) {
  const bool clicked = iconButton(theme, icon, hint, primary);
  ImGui::SameLine(0, theme.px(2));
  return clicked ||
         std::ranges::any_of(keys, [&](ImGuiKey key) { return ImGui::IsKeyPressed(key, !primary); });
}

void showSpeed(editor::Playback& playback, const Theme& theme) {
  if (ImGui::Button(fmt::format("{}×###speed", playback.speed()).c_str(), {theme.px(54), theme.px(34)})) {
    ImGui::OpenPopup("speeds");
  }
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal)) tooltip(theme, "Speed: units of time a second");
  ImGui::SetNextWindowPos(ImGui::GetItemRectMin(), ImGuiCond_Always, {0, 1});
  if (ImGui::BeginPopup("speeds")) {
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, {0.5F, 0.5F});
    for (const double speed : {16.0, 8.0, 4.0, 2.0, 1.0, 0.5, 0.25}) {
      if (ImGui::Selectable(fmt::format("{}×", speed).c_str(), speed == playback.speed(), 0,
                            {theme.px(44), theme.px(24)})) {
        playback.setSpeed(speed);
      }
    }
    ImGui::PopStyleVar();
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, theme.px(8));
}

void showClock(const editor::Scene& scene, const editor::Playback& playback, const Theme& theme, float room) {
  const Scenario& scenario = scene.scenario();
  const Vec corner =
      fromImGui(ImGui::GetCursorScreenPos()) + Vec{0, (theme.px(34) - theme.bodyFont->FontSize) / 2};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (!scene.plan()) return drawText(list, *theme.bodyFont, corner, theme.muted, "No plan to play", room);
  const double time = 1.0 * playback.tick() / scenario.rate;
  const std::string now =
      scenario.rate == 1 ? fmt::format("{}", playback.tick()) : fmt::format("{:.2f}", time);
  // Digits differ in width, so the rest is set after the widest that this time can be.
  const float used = textSize(*theme.bodyFont, "Time " + std::string(now.size(), '0')).x;
  if (used > room) return drawText(list, *theme.bodyFont, corner, theme.text, now, room);
  drawText(list, *theme.bodyFont, corner, theme.text, "Time " + now);
  const std::string rest =
      fmt::format(" of {}  ·  tick {}", writeTime(scenario, playback.lastTick()), playback.tick());
  if (used + textSize(*theme.bodyFont, rest).x < room) {
    drawText(list, *theme.bodyFont, corner + Vec{used, 0}, theme.muted, rest);
  }
}

}  // namespace

void showControls(const editor::Scene& scene, View& view, const Theme& theme) {
  editor::Playback& playback = view.playback;
  const float margin = ImGui::GetCursorPosX();
  const bool roomy = ImGui::GetWindowWidth() > theme.px(480);
  ImGui::BeginDisabled(playback.lastTick() == 0);
  if (roomy && command(theme, Icon::Restart, "Back to the start (Home)", {ImGuiKey_Home})) {
    playback.step(-playback.lastTick());
  }
  if (command(theme, Icon::StepBack, "One tick back (Left)", {ImGuiKey_LeftArrow})) playback.step(-1);
  const Icon toggle = playback.playing() && playback.lastTick() > 0 ? Icon::Pause : Icon::Play;
  if (command(theme, toggle, "Play or pause (Space)", {ImGuiKey_Space}, true)) playback.toggle();
  if (command(theme, Icon::StepForward, "One tick on (Right)", {ImGuiKey_RightArrow})) playback.step(1);
  if (ImGui::IsKeyPressed(ImGuiKey_End)) playback.step(playback.lastTick());
  showSpeed(playback, theme);
  ImGui::EndDisabled();

  const float cameraButtons = ImGui::GetWindowWidth() - margin - 3 * (theme.px(34) + theme.px(2));
  showClock(scene, playback, theme, cameraButtons - ImGui::GetCursorPosX());
  ImGui::SetCursorPosX(cameraButtons);
  editor::Camera& camera = view.camera;
  const Vec middle = camera.view() * 0.5F;
  if (command(theme, Icon::ZoomOut, "Zoom out (-)", {ImGuiKey_Minus, ImGuiKey_KeypadSubtract})) {
    camera.zoom(1 / kZoomStep, middle);
  }
  if (command(theme, Icon::ZoomIn, "Zoom in (+)", {ImGuiKey_Equal, ImGuiKey_KeypadAdd})) {
    camera.zoom(kZoomStep, middle);
  }
  if (command(theme, Icon::Fit, "Fit the map (F)", {ImGuiKey_F})) camera.fit();
}

}  // namespace pincer::app
