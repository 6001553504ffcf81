#pragma once

#include <cstdint>
#include <string_view>

#include "app/theme.hpp"

namespace pincer::app {

enum class Icon : std::uint8_t {
  Play,
  Pause,
  StepBack,
  StepForward,
  Restart,
  ZoomIn,
  ZoomOut,
  Fit,
  Held,
  Broken
};

/// `size` is the side of the square that it fills.
void drawIcon(ImDrawList& list, Icon icon, Vec centre, float size, ImU32 colour);

/// A square button. `hint` is both its identity and its tooltip.
bool iconButton(const Theme& theme, Icon icon, const char* hint, bool primary = false);

/// Starts a window without decoration at a fixed place. The caller ends it.
void beginPanel(const char* name, Vec corner, Vec size, ImGuiWindowFlags moreFlags = 0);

// Users' text goes through these, never through ImGui's labels or format strings.
Vec textSize(const ImFont& font, std::string_view text);
/// Cuts the text short with an ellipsis if it is wider than `width`.
void drawText(ImDrawList& list, const ImFont& font, Vec corner, ImU32 colour, std::string_view text,
              float width = 1e9F);
void tooltip(const Theme& theme, std::string_view text);

}  // namespace pincer::app
