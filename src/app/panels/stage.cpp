#include "app/panels/stage.hpp"

#include <cmath>

#include "app/panels/labels.hpp"
#include "app/panels/widgets.hpp"

namespace pincer::app {
namespace {

void followPointer(editor::Camera& camera) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::InvisibleButton("map", toImGui(camera.view()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && fromImGui(io.MouseDelta) != Vec{}) {
    camera.pan(fromImGui(io.MouseDelta));
  }
  if (ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (!ImGui::IsItemHovered()) return;
  if (io.MouseWheel != 0) camera.zoom(std::pow(1.2F, io.MouseWheel), fromImGui(io.MousePos));
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) camera.fit();
}

void markStale(Vec size, const Theme& theme) {
  constexpr std::string_view kNote = "Stale: the last scene without errors";
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({0, 0}, toImGui(size), faded(theme.backdrop, 0.55F));
  const Vec padding{theme.px(12), theme.px(7)};
  const Vec text = textSize(*theme.bodyFont, kNote);
  const Vec corner{(size.x - text.x) / 2, theme.px(20)};
  list.AddRectFilled(toImGui(corner - padding), toImGui(corner + text + padding), theme.warning,
                     theme.px(15));
  drawText(list, *theme.bodyFont, corner, theme.panel, kNote);
}

}  // namespace

void showStage(const editor::Scene& scene, View& view, const Theme& theme) {
  editor::Camera& camera = view.camera;
  beginPanel("stage", {}, camera.view(), ImGuiWindowFlags_NoBringToFrontOnFocus);
  followPointer(camera);
  drawLabels(scene, view, theme);
  if (view.stale) markStale(camera.view(), theme);
  ImGui::End();
}

}  // namespace pincer::app
