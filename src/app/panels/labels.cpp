#include "app/panels/labels.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "app/panels/widgets.hpp"
#include "app/render/scene_shapes.hpp"
#include "base/unicode.hpp"

namespace pincer::app {
namespace {

/// With more of a kind in view, names would only hide the map.
constexpr std::size_t kMostLabels = 60;

void numberTheEdges(const Map& map, const editor::Camera& camera, const Theme& theme) {
  const ImFont& font = *theme.smallFont;
  const float needed = textSize(font, std::to_string(std::max(map.width, map.height))).x + theme.px(12);
  int every = 1;
  for (int grown = 0; static_cast<float>(every) * camera.cellPixels() < needed; ++grown) {
    every *= grown % 2 == 0 ? 5 : 2;
  }
  const auto number = [&](int value, Vec anchor, Vec alignment) {
    const std::string text = std::to_string(value);
    const Vec size = textSize(font, text);
    drawText(font, anchor - Vec{size.x * alignment.x, size.y * alignment.y}, theme.muted, text);
  };
  const Vec edge = camera.origin() - Vec{theme.px(6), theme.px(4)};
  for (int x = 0; x < map.width; x += every) {
    number(x, {camera.toScreen(editor::centreOf({x, 0})).x, edge.y}, {0.5F, 1});
  }
  for (int y = 0; y < map.height; y += every) {
    number(y, {edge.x, camera.toScreen(editor::centreOf({0, y})).y}, {1, 0.5F});
  }
}

struct Tag {
  editor::Item item;
  std::string_view name;
  Vec at;
  float radius;
};

void thinOut(std::vector<Tag>& tags, const View& view, const Labeller& labeller) {
  std::erase_if(tags, [&](const Tag& tag) { return tag.name.empty() || !labeller.inView(tag.at); });
  const editor::Items& selection = view.editor.workspace.selection();
  if (tags.size() > kMostLabels) {
    std::erase_if(tags, [&](const Tag& tag) { return selection.size() != 1 || selection[0] != tag.item; });
  }
}

void labelUnits(const View& view, const Theme& theme, Labeller& labeller) {
  const Scenario& scenario = view.scene().scenario();
  const float radius = unitRadius(view.editor.camera, theme);
  std::vector<Tag> tags;
  for (int unit = 0; unit < std::ssize(scenario.units); ++unit) {
    tags.push_back({{editor::Item::Kind::Unit, unit},
                    scenario.units[unit].name,
                    view.editor.camera.toScreen(view.scene().positionOf(unit, view.playback())),
                    radius});
  }
  thinOut(tags, view, labeller);
  for (const Tag& tag : tags) {
    labeller.keepClear(tag.at, radius);
    // A label may find no room, and colours repeat, so a unit also wears its initial.
    if (radius >= theme.px(8)) {
      drawCentred(radius >= theme.px(12) ? *theme.bodyFont : *theme.smallFont, tag.at, theme.panel,
                  encodeUtf8(decodeUtf8(tag.name).substr(0, 1)));
    }
  }
  for (const Tag& tag : tags) {
    labeller.label(tag.name, tag.at, radius, theme.panel, theme.unit(tag.item.index));
  }
}

void labelLandmarks(const View& view, const Theme& theme, Labeller& labeller) {
  using Kind = editor::Item::Kind;
  const Scenario& scenario = view.scene().scenario();
  const editor::Camera& camera = view.editor.camera;
  const float radius = unitRadius(camera, theme) * 1.1F;
  std::vector<Tag> tags;
  for (int index = 0; index < std::ssize(scenario.regions); ++index) {
    const Region& region = scenario.regions[index];
    if (!region.declared()) continue;
    // The middle of scattered cells may be none of them, so those are named at their first.
    const Vec middle =
        region.shape == Region::Shape::Cells ? editor::centreOf(region.points[0]) : editor::middleOf(region);
    tags.push_back({{Kind::Region, index},
                    region.name,
                    camera.toScreen(middle),
                    region.shape == Region::Shape::Place ? radius : 0});
  }
  for (int index = 0; index < std::ssize(scenario.doors); ++index) {
    const Door& door = scenario.doors[index];
    tags.push_back({{Kind::Door, index}, door.name, camera.toScreen(editor::centreOf(door.cell)), radius});
  }
  thinOut(tags, view, labeller);
  for (const Tag& tag : tags) {
    labeller.label(tag.name, tag.at, tag.radius, theme.text, faded(theme.floor, 0.88F));
  }
}

}  // namespace

void Labeller::keepClear(Vec centre, float radius) {
  taken_.push_back({centre - Vec{radius, radius}, centre + Vec{radius, radius}});
}

void Labeller::label(std::string_view name, Vec centre, float radius, ImU32 ink, ImU32 ground) {
  if (name.empty()) return;
  const ImFont& font = *theme_.smallFont;
  const Vec padding{theme_.px(5), theme_.px(2)};
  const float width = std::min(textSize(font, name).x, theme_.px(160));
  const Vec half = Vec{width, font.FontSize} * 0.5F + padding;
  const Vec gap = half + Vec{radius, radius} + Vec{theme_.px(2), theme_.px(2)};
  for (const Vec offset : {Vec{0, radius > 0 ? -gap.y : 0}, Vec{0, gap.y}, Vec{gap.x, 0}, Vec{-gap.x, 0}}) {
    const Vec corner = centre + offset - half;
    const Vec low{std::round(std::min(std::max(corner.x, bounds_.low.x), bounds_.high.x - 2 * half.x)),
                  std::round(corner.y)};
    const Patch patch{low, low + half * 2};
    if (low.y < bounds_.low.y ||
        std::ranges::any_of(taken_, [&](const Patch& other) { return patch.overlaps(other); })) {
      continue;
    }
    taken_.push_back(patch);
    fillBox(patch.low, patch.high, ground, theme_.px(5));
    return drawText(font, patch.low + padding, ink, name, width);
  }
}

void drawLabels(const View& view, const Theme& theme, Labeller& labeller) {
  numberTheEdges(view.scene().scenario().map, view.editor.camera, theme);
  labelUnits(view, theme, labeller);
  labelLandmarks(view, theme, labeller);
}

}  // namespace pincer::app
