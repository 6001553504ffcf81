#include "app/panels/widgets.hpp"

#include <cfloat>
#include <cmath>
#include <initializer_list>
#include <string>

namespace pincer::app {

void drawIcon(ImDrawList& list, Icon icon, Vec centre, float size, ImU32 colour) {
  // Points run from -1 to 1; filled shapes go clockwise, which ImGui's smoothing needs.
  const auto trace = [&](std::initializer_list<Vec> points, float shift) {
    for (const Vec point : points) list.PathLineTo(toImGui(centre + point * (size / 2) + Vec{shift, shift}));
  };
  const auto fill = [&](std::initializer_list<Vec> points) {
    trace(points, 0);
    list.PathFillConvex(colour);
  };
  const auto stroke = [&](std::initializer_list<Vec> points) {
    trace(points, 0);
    list.PathStroke(colour, ImDrawFlags_None, size / 7);
  };
  const auto bar = [&](float left, float right) {
    fill({{left, -0.85F}, {right, -0.85F}, {right, 0.85F}, {left, 0.85F}});
  };
  switch (icon) {
    case Icon::Play: fill({{-0.65F, -1}, {1, 0}, {-0.65F, 1}}); break;
    case Icon::Pause:
      bar(-0.72F, -0.15F);
      bar(0.15F, 0.72F);
      break;
    case Icon::StepBack: stroke({{0.35F, -0.8F}, {-0.45F, 0}, {0.35F, 0.8F}}); break;
    case Icon::StepForward: stroke({{-0.35F, -0.8F}, {0.45F, 0}, {-0.35F, 0.8F}}); break;
    case Icon::Restart:
      bar(-0.85F, -0.57F);
      fill({{0.8F, -0.85F}, {0.8F, 0.85F}, {-0.5F, 0}});
      break;
    case Icon::ZoomIn: stroke({{0, -0.86F}, {0, 0.86F}}); [[fallthrough]];
    case Icon::ZoomOut: stroke({{-0.86F, 0}, {0.86F, 0}}); break;
    case Icon::Fit:
      for (const Vec corner : {Vec{-1, -1}, Vec{1, -1}, Vec{1, 1}, Vec{-1, 1}}) {
        stroke({{corner.x * 0.28F, corner.y * 0.86F}, corner * 0.86F, {corner.x * 0.86F, corner.y * 0.28F}});
      }
      break;
    case Icon::Held: stroke({{-0.85F, 0.05F}, {-0.28F, 0.62F}, {0.88F, -0.62F}}); break;
    case Icon::Broken:
      stroke({{-0.7F, -0.7F}, {0.7F, 0.7F}});
      stroke({{-0.7F, 0.7F}, {0.7F, -0.7F}});
      break;
  }
}

bool iconButton(const Theme& theme, Icon icon, const char* hint, bool primary) {
  const float side = theme.px(34);
  const Vec corner = fromImGui(ImGui::GetCursorScreenPos());
  const bool pressed = ImGui::InvisibleButton(hint, {side, side});
  const bool hovered = ImGui::IsItemHovered();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 ground = primary                 ? mixed(theme.accent, theme.text, hovered ? 0.2F : 0)
                       : ImGui::IsItemActive() ? theme.border
                                               : theme.raised;
  if (primary || hovered) {
    list.AddRectFilled(toImGui(corner), toImGui(corner + Vec{side, side}), ImGui::GetColorU32(ground),
                       primary ? side / 2 : theme.px(7));
  }
  const float middle = std::round(side / 2);
  drawIcon(list, icon, corner + Vec{middle, middle}, theme.px(14),
           ImGui::GetColorU32(primary ? theme.panel : theme.text));
  if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal)) tooltip(theme, hint);
  return pressed;
}

void beginPanel(const char* name, Vec corner, Vec size, ImGuiWindowFlags moreFlags) {
  ImGui::SetNextWindowPos(toImGui(corner));
  ImGui::SetNextWindowSize(toImGui(size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBackground | moreFlags);
  ImGui::PopStyleVar();
}

Vec textSize(const ImFont& font, std::string_view text) {
  return fromImGui(font.CalcTextSizeA(font.FontSize, FLT_MAX, 0, text.data(), text.data() + text.size()));
}

void drawText(ImDrawList& list, const ImFont& font, Vec corner, ImU32 colour, std::string_view text,
              float width) {
  std::string shown(text);
  if (textSize(font, text).x > width) {
    const char* end = nullptr;
    font.CalcTextSizeA(font.FontSize, width - textSize(font, "…").x, 0, text.data(),
                       text.data() + text.size(), &end);
    shown = shown.substr(0, end - text.data()) + "…";
  }
  list.AddText(&font, font.FontSize, {std::round(corner.x), std::round(corner.y)}, colour, shown.c_str());
}

void tooltip(const Theme& theme, std::string_view text) {
  if (!ImGui::BeginTooltip()) return;
  ImGui::PushTextWrapPos(theme.px(360));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

}  // namespace pincer::app
