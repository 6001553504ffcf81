#include "app/panels/labels.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "app/panels/widgets.hpp"
#include "app/render/scene_shapes.hpp"

namespace pincer::app {
namespace {

constexpr std::size_t kMostLabels = 200;

struct Patch {
  Vec low;
  Vec high;

  [[nodiscard]] bool overlaps(const Patch& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
};

/// Puts each label on the first free side of its owner, or leaves it out.
class Labeller {
 public:
  explicit Labeller(const Theme& theme) : theme_(theme), list_(*ImGui::GetWindowDrawList()) {}

  void keepClear(Vec centre, float radius) {
    taken_.push_back({centre - Vec{radius, radius}, centre + Vec{radius, radius}});
  }

  /// With a `radius` of 0 the label is centred on the point.
  void label(std::string_view name, Vec centre, float radius, ImU32 ink, ImU32 ground) {
    if (name.empty() || labels_++ >= kMostLabels) return;
    const ImFont& font = *theme_.smallFont;
    const Vec padding{theme_.px(5), theme_.px(2)};
    const float width = std::min(textSize(font, name).x, theme_.px(160));
    const Vec half = Vec{width, font.FontSize} * 0.5F + padding;
    const float gap = radius > 0 ? radius + half.y + theme_.px(2) : 0;
    for (const float down : {-gap, gap}) {
      const Vec corner = centre + Vec{0, down} - half;
      const Vec low{std::round(corner.x), std::round(corner.y)};
      const Patch patch{low, low + half * 2};
      if (std::ranges::any_of(taken_, [&](const Patch& other) { return patch.overlaps(other); })) continue;
      taken_.push_back(patch);
      list_.AddRectFilled(toImGui(patch.low), toImGui(patch.high), ground, theme_.px(5));
      return drawText(list_, font, patch.low + padding, ink, name, width);
    }
  }

 private:
  const Theme& theme_;
  ImDrawList& list_;
  std::vector<Patch> taken_;
  std::size_t labels_ = 0;
};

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
    drawText(*ImGui::GetWindowDrawList(), font, anchor - Vec{size.x * alignment.x, size.y * alignment.y},
             theme.muted, text);
  };
  const Vec edge = camera.origin() - Vec{theme.px(6), theme.px(4)};
  for (int x = 0; x < map.width; x += every) {
    number(x, {camera.toScreen(editor::centreOf({x, 0})).x, edge.y}, {0.5F, 1});
  }
  for (int y = 0; y < map.height; y += every) {
    number(y, {edge.x, camera.toScreen(editor::centreOf({0, y})).y}, {1, 0.5F});
  }
}

}  // namespace

void drawLabels(const editor::Scene& scene, const View& view, const Theme& theme) {
  const Scenario& scenario = scene.scenario();
  const editor::Camera& camera = view.camera;
  numberTheEdges(scenario.map, camera, theme);

  const float radius = unitRadius(camera, theme);
  const int units = static_cast<int>(std::min(scenario.units.size(), kMostLabels));
  const auto unitAt = [&](int unit) { return camera.toScreen(scene.positionOf(unit, view.playback)); };
  Labeller labeller(theme);
  for (int unit = 0; unit < units; ++unit) labeller.keepClear(unitAt(unit), radius);
  for (int unit = 0; unit < units; ++unit) {
    labeller.label(scenario.units[unit].name, unitAt(unit), radius, theme.panel, theme.unit(unit));
  }
  const ImU32 ground = faded(theme.floor, 0.85F);
  for (const Region& region : scenario.regions) {
    if (region.shape == Region::Shape::Door) continue;
    // The middle of scattered cells may be none of them, so those are named at their first.
    const Vec middle = region.shape == Region::Shape::Cells
                           ? editor::centreOf(region.points[0])
                           : editor::between(editor::centreOf(region.bounds.low),
                                             editor::centreOf(region.bounds.high), 0.5F);
    labeller.label(region.name, camera.toScreen(middle),
                   region.shape == Region::Shape::Place ? radius * 1.1F : 0, theme.text, ground);
  }
  for (const Door& door : scenario.doors) {
    labeller.label(door.name, camera.toScreen(editor::centreOf(door.cell)), camera.cellPixels() / 2,
                   theme.text, ground);
  }
}

}  // namespace pincer::app
