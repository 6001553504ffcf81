#include "formats/svg/margin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "check/movement.hpp"
#include "formats/svg/ground.hpp"
#include "formats/svg/marks.hpp"

namespace pincer::svg {
namespace {

constexpr double kBorder = 24;
constexpr double kNumberSize = 11;
constexpr double kKeySize = 12;
constexpr double kKeyRadius = 8;
constexpr double kKeyRow = 24;

/// Returns the width that the rows' numbers take.
double numberTheEdges(Canvas& canvas, const Map& map) {
  const double needed = textWidth(std::to_string(std::max(map.width, map.height)), kNumberSize) + 12;
  int every = 1;
  for (int grown = 0; every * canvas.cell() < needed; ++grown) every *= grown % 2 == 0 ? 5 : 2;
  for (int x = 0; x < map.width; x += every) {
    canvas.text({canvas.centreOf({x, 0}).x, -12}, std::to_string(x), {kNumberSize, kMuted, Anchor::Middle});
  }
  for (int y = 0; y < map.height; y += every) {
    canvas.text({-8, canvas.centreOf({0, y}).y}, std::to_string(y), {kNumberSize, kMuted, Anchor::End});
  }
  return 8 + textWidth(std::to_string(map.height - 1), kNumberSize);
}

/// Sets signs and their meanings in rows, like words in a paragraph.
class Key {
 public:
  Key(Canvas& canvas, double top, double width)
      : canvas_(canvas), width_(width), next_{width, top - kKeyRow / 2} {}

  void add(bool shown, std::string_view meaning, const std::function<void(Point)>& drawSign) {
    if (!shown) return;
    const double indent = 2 * kKeyRadius + 7;
    const double needed = indent + textWidth(meaning, kKeySize);
    if (next_.x + needed > width_) next_ = {0, next_.y + kKeyRow};
    drawSign(next_ + Point{kKeyRadius, 0});
    canvas_.text(next_ + Point{indent, 0}, meaning, {kKeySize, kMuted});
    next_.x += needed + 18;
  }

  [[nodiscard]] double bottom() const { return next_.y + kKeyRow / 2; }

 private:
  Canvas& canvas_;
  double width_;
  Point next_;
};

void explainUnits(Key& key, Canvas& canvas, const Scenario& scenario, const std::vector<Walk>& walks) {
  for (const bool scripted : {false, true}) {
    key.add(std::ranges::count(scenario.units, scripted, &Unit::scripted) > 0,
            scripted ? "Scripted unit" : "Planned unit",
            [&](Point at) { drawUnit(canvas, at, kKeyRadius, kMuted, scripted); });
  }
  key.add(std::ranges::any_of(walks, [](const Walk& walk) { return walk.now > 0; }), "Start",
          [&](Point at) { canvas.disc(at, kKeyRadius / 2, {.fill = kMuted}); });
  key.add(std::ranges::any_of(walks, &Walk::goesOn), "End of path",
          [&](Point at) { drawEndRing(canvas, at, kKeyRadius * 1.2, kMuted); });
}

void explainGround(Key& key, Canvas& canvas, const Scenario& scenario, int tick) {
  key.add(std::ranges::count(scenario.regions, Region::Shape::Place, &Region::shape) > 0, "Place",
          [&](Point at) { drawPlace(canvas, at, kKeyRadius); });
  for (const bool closed : {false, true}) {
    const auto fits = [&](const Door& door) {
      return check::doorClosed(door, tick, scenario.rate) == closed;
    };
    key.add(std::ranges::any_of(scenario.doors, fits), closed ? "Shut door" : "Open door",
            [&](Point at) { drawDoor(canvas, at, kKeyRadius * 0.85, closed); });
  }
  const double half = kKeyRadius / canvas.cell();
  const std::string swatch = fmt::format("M-{0:.4g} -{0:.4g}H{0:.4g}V{0:.4g}H-{0:.4g}z", half);
  const int slowest = std::ranges::max(scenario.map.ground);
  key.add(slowest > Map::kFloor, "Slow ground",
          [&](Point at) { drawSlowGround(canvas, swatch, slowest, at); });
  for (const bool avoided : {false, true}) {
    bool shown = false;
    for (int region = 0; region < std::ssize(scenario.regions) && !shown; ++region) {
      shown = isArea(scenario.regions[region]) && isAvoided(scenario, region) == avoided;
    }
    key.add(shown, avoided ? "Area to avoid" : "Area",
            [&](Point at) { drawArea(canvas, swatch, avoided, at); });
  }
}

}  // namespace

Page drawMargin(Canvas& canvas, const Scenario& scenario, const std::vector<Walk>& walks, int tick,
                std::string_view caption) {
  const Point size = canvas.sizeOf(scenario.map);
  const double width = std::max(size.x, kLeastWidth);
  const double numbers = numberTheEdges(canvas, scenario.map);

  double top = -18;
  const auto headLine = [&](std::string_view text, Type type, double gap) {
    if (text.empty()) return;
    top -= gap + type.size;
    canvas.text({0, top + type.size / 2}, fitted(text, type.size, width), type);
  };
  headLine(caption, {13, kMuted}, 14);
  headLine(scenario.title, {21, kText}, caption.empty() ? 14 : 8);

  Key key(canvas, size.y + kRoomBelow, width);
  explainUnits(key, canvas, scenario, walks);
  explainGround(key, canvas, scenario, tick);
  return {{-std::ceil(numbers) - kBorder * 0.75, top - kBorder},
          {width + kBorder, key.bottom() + kBorder * 0.5}};
}

}  // namespace pincer::svg
