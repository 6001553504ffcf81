#include "app/panels/toolbar.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/panels/widgets.hpp"

namespace pincer::app {
namespace {

using editor::Tool;

// In CSS pixels.
constexpr float kNarrowestInOneRow = 650;
constexpr float kChipHeight = 28;
constexpr float kGap = 4;

struct ToolFace {
  const char* name;
  const char* icon;
  bool opensGroup = false;
};

/// In the order of Tool.
constexpr std::array<ToolFace, 12> kTools{{{"Select", "mouse-pointer-2"},
                                           {"Pan", "hand"},
                                           {"Brush", "paintbrush", true},
                                           {"Line", "slash"},
                                           {"Rectangle", "square"},
                                           {"Fill", "paint-bucket"},
                                           {"Erase", "eraser"},
                                           {"Unit", "circle-user-round", true},
                                           {"Route", "route"},
                                           {"Door", "door-closed"},
                                           {"Place", "diamond"},
                                           {"Area", "square-dashed"}}};

bool roomy(Vec canvas, const Theme& theme) {
  return canvas.x >= theme.px(kNarrowestInOneRow);
}

float toolsHeight(Vec canvas, const Theme& theme) {
  return theme.px(roomy(canvas, theme) ? 60 : 46);
}

void showTools(View& view, Vec canvas, const Theme& theme) {
  const bool labelled = roomy(canvas, theme);
  const float groupGap = labelled ? theme.px(13) : 0;
  const Vec size{std::floor(std::min(theme.px(58), (canvas.x - theme.px(8) - 2 * groupGap) / kTools.size())),
                 toolsHeight(canvas, theme) - theme.px(10)};
  Vec corner{std::round((canvas.x - size.x * kTools.size()) / 2 - groupGap), theme.px(6)};
  for (std::size_t index = 0; index < kTools.size(); ++index) {
    const ToolFace& tool = kTools.at(index);
    if (tool.opensGroup && labelled) {
      const Vec top = corner + Vec{std::floor(groupGap / 2), theme.px(10)};
      fillBox(top, top + Vec{theme.px(1), size.y - theme.px(20)}, theme.border);
      corner.x += groupGap;
    }
    const std::string name = tool.name;
    commandButton(view, theme, "tool." + name, corner, size,
                  {.icon = tool.icon,
                   .text = !labelled             ? ""
                           : name == "Rectangle" ? "Rect"
                                                 : name,
                   .on = view.editor.tools.tool() == static_cast<Tool>(index)});
    corner.x += size.x;
  }
}

struct Chip {
  std::string command;
  Face face;
};

struct Options {
  std::string caption;
  std::vector<Chip> chips;
};

Options optionsFor(const editor::Editor& editor) {
  const editor::Tools& tools = editor.tools;
  Options options;
  if (tools.paints()) {
    options.caption = "Paint with";
    for (int ground = 0; ground <= 9; ++ground) {
      const std::string digit = std::to_string(ground);
      options.chips.push_back(
          {"ground." + digit,
           {.text = ground == Map::kWall    ? "Wall"
                    : ground == Map::kFloor ? "Floor"
                                            : "Slow " + digit,
            .tip = ground > Map::kFloor ? "A step onto it takes " + digit + " times as long" : "",
            .on = tools.ground == ground}});
    }
  } else if (tools.tool() == Tool::Area) {
    using Shape = Region::Shape;
    options.caption = "Shape";
    for (const auto& [shape, name] :
         {std::pair(Shape::Rect, "Box"), {Shape::Circle, "Circle"}, {Shape::Cells, "Painted"}}) {
      options.chips.push_back({std::string("area.") + name, {.text = name, .on = tools.areaShape == shape}});
    }
  } else {
    const bool nobody = editor::unitsIn(editor.workspace.scenario(), editor.workspace.selection()).empty();
    options.caption = "New rule";
    for (const editor::Aim& aim : editor::kAims) {
      options.chips.push_back({"rule." + std::string(aim.word),
                               {.text = std::string(aim.word),
                                .tip = std::string(aim.meaning) + (nobody ? ". Select a unit first." : ""),
                                .on = tools.aim() == &aim,
                                .disabled = nobody}});
    }
  }
  return options;
}

void showOptions(View& view, Vec canvas, const Theme& theme) {
  Options options = optionsFor(view.editor);
  const float gap = theme.px(kGap);
  const float height = theme.px(kChipHeight);
  const bool oneRow = roomy(canvas, theme);
  constexpr int kInARow = 5;
  const auto widthOf = [&](const Chip& chip) {
    return std::floor(oneRow ? textSize(*theme.bodyFont, chip.face.text).x + theme.px(14)
                             : (canvas.x - gap) / kInARow - gap);
  };
  float total = -gap;
  for (const Chip& chip : options.chips) total += widthOf(chip) + gap;
  const float caption = textSize(*theme.smallFont, options.caption).x + theme.px(10);
  const bool captioned = oneRow && total + caption + theme.px(16) <= canvas.x;
  const float left = oneRow ? std::round((canvas.x - total + (captioned ? caption : 0)) / 2) : gap;
  Vec corner{left, toolsHeight(canvas, theme)};
  if (captioned) {
    drawText(*theme.smallFont, corner + Vec{-caption, (height - theme.smallFont->FontSize) / 2}, theme.muted,
             options.caption);
  }
  for (int index = 0; Chip & chip : options.chips) {
    if (!oneRow && index++ == kInARow) corner = {left, corner.y + height + gap};
    chip.face.outlined = true;
    commandButton(view, theme, chip.command, corner, {widthOf(chip), height}, chip.face);
    corner.x += widthOf(chip) + gap;
  }
}

}  // namespace

float toolbarHeight(Vec canvas, const Theme& theme) {
  const float rows = roomy(canvas, theme) ? 1 : 2;
  return toolsHeight(canvas, theme) + rows * (theme.px(kChipHeight) + theme.px(kGap)) + theme.px(5);
}

void showToolbar(View& view, Vec canvas, const Theme& theme) {
  const Vec size{canvas.x, toolbarHeight(canvas, theme)};
  beginPanel("toolbar", {}, size);
  fillBox({}, size, theme.panel);
  fillBox({0, size.y - theme.px(1)}, size, theme.border);
  showTools(view, canvas, theme);
  showOptions(view, canvas, theme);
  ImGui::End();
}

}  // namespace pincer::app
