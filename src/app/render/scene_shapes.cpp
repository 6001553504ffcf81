#include "app/render/scene_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "check/movement.hpp"

namespace pincer::app {
namespace {

using editor::centreOf;
using editor::cornerOf;

class Painter {
 public:
  Painter(const editor::Scene& scene, const View& view, const Theme& theme, ShapeLayer& shapes)
      : scene_(scene),
        scenario_(scene.scenario()),
        view_(view),
        theme_(theme),
        shapes_(shapes),
        cell_(view.camera.cellPixels()),
        radius_(unitRadius(view.camera, theme)) {}

  void paint() {
    const int units = static_cast<int>(scenario_.units.size());
    for (int region = 0; region < std::ssize(scenario_.regions); ++region) area(region);
    if (const auto rule = view_.shownRule()) zone(scenario_.rules[*rule]);
    for (int index = 0; index < units; ++index) pathAhead(index);
    for (int index = 0; index < units; ++index) pathBehind(index);
    for (const Door& each : scenario_.doors) door(each);
    for (const Region& region : scenario_.regions) place(region);
    for (int index = 0; index < units; ++index) unit(index);
  }

 private:
  [[nodiscard]] Vec at(Vec point) const { return view_.camera.toScreen(point); }
  [[nodiscard]] Vec unitAt(int unit) const { return at(scene_.positionOf(unit, view_.playback)); }
  /// On whole pixels, so that neighbouring rows of an area meet without a seam.
  [[nodiscard]] Vec corner(int x, int y) const {
    const Vec point = at(cornerOf({x, y}));
    return {std::round(point.x), std::round(point.y)};
  }

  void area(int index) {
    const Region& region = scenario_.regions[index];
    if (region.shape == Region::Shape::Place || region.shape == Region::Shape::Door) return;
    const bool avoided = std::ranges::any_of(
        scenario_.rules, [&](const Rule& rule) { return rule.region == index && rule.verb == Verb::Avoid; });
    const auto shown = view_.shownRule();
    const bool lit = shown && scenario_.rules[*shown].region == index;
    const ImU32 colour = avoided ? theme_.bad : theme_.good;
    for (const Span& span : region.spans) {
      shapes_.box(corner(span.first, span.y), corner(span.last + 1, span.y + 1), 0,
                  {faded(colour, lit ? 0.3F : 0.12F)});
    }
    outline(region.spans, {mixed(theme_.floor, colour, lit ? 1 : 0.6F)});
  }

  void outline(const std::vector<Span>& spans, Paint paint) {
    const float radius = theme_.px(2) / 2;
    for (const Span& span : spans) {
      for (const int x : {span.first, span.last + 1}) {
        shapes_.line(corner(x, span.y), corner(x, span.y + 1), radius, paint);
      }
      for (const int side : {-1, 1}) {
        const int y = span.y + (side + 1) / 2;
        int from = span.first;
        for (const Span& next : std::ranges::equal_range(spans, span.y + side, {}, &Span::y)) {
          if (next.first > span.last) break;
          if (next.first > from) shapes_.line(corner(from, y), corner(next.first, y), radius, paint);
          from = std::max(from, next.last + 1);
        }
        if (from <= span.last) shapes_.line(corner(from, y), corner(span.last + 1, y), radius, paint);
      }
    }
  }

  void door(const Door& door) {
    const bool closed = check::doorClosed(door, view_.playback.tick(), scenario_.rate);
    const Vec centre = at(centreOf(door.cell));
    const Vec half = Vec{0.44F, 0.44F} * cell_;
    shapes_.box(centre - half, centre + half, cell_ * 0.12F,
                {faded(theme_.door, closed ? 1 : 0.1F), theme_.door, theme_.px(1.5F)});
    if (closed) {
      shapes_.line(centre - Vec{cell_ * 0.2F, 0}, centre + Vec{cell_ * 0.2F, 0}, cell_ * 0.055F,
                   {theme_.floor});
    }
  }

  /// Where the rule wants its subjects. Around a larger area that is no ring, and the area itself lights up.
  void zone(const Rule& rule) {
    if (rule.subjects.empty()) return;
    const Paint paint{faded(theme_.accent, 0.13F), faded(theme_.accent, 0.7F), theme_.px(1.5F)};
    for (const int subject : rule.subjects) {
      shapes_.disc(unitAt(subject), radius_ * 1.45F, {faded(theme_.unit(subject), 0.3F)});
    }
    if (rule.terrain() || (rule.region && !scenario_.regions[*rule.region].bounds.single())) return;
    const Vec centre = rule.region ? at(centreOf(scenario_.regions[*rule.region].bounds.low))
                                   : unitAt(rule.unit.value_or(rule.subjects[0]));
    const auto pixels = [&](const Rational& distance) {
      return static_cast<float>(
                 std::min<double>(distance.toDouble(), scenario_.map.width + scenario_.map.height)) *
             cell_;
    };
    const float outer = pixels(rule.distance.max.value_or(scenario_.map.width + scenario_.map.height));
    shapes_.sector(centre, pixels(rule.distance.min) - paint.outline,
                   std::max(outer + paint.outline, cell_ / 2), rule.direction, paint);
  }

  [[nodiscard]] const Path* walkOf(int unit) const {
    const Path* cells = scene_.plan() ? &scene_.plan()->paths[unit] : nullptr;
    return cells != nullptr && std::ranges::count(*cells, cells->front()) < std::ssize(*cells) ? cells
                                                                                               : nullptr;
  }

  void pathAhead(int unit) {
    const Path* cells = walkOf(unit);
    if (cells == nullptr) return route(unit);
    const ImU32 pale = mixed(theme_.floor, theme_.unit(unit), 0.4F);
    stroke(*cells, view_.playback.tick(), view_.playback.lastTick(), lineRadius() * 0.7F, {pale});
    shapes_.disc(at(centreOf(cells->back())), radius_ * 0.62F, {theme_.floor, pale, lineRadius() * 1.4F});
  }

  void pathBehind(int unit) {
    const Path* cells = walkOf(unit);
    if (cells == nullptr) return;
    const Paint paint{theme_.unit(unit)};
    const int now = view_.playback.tick();
    stroke(*cells, 0, now, lineRadius(), paint);
    shapes_.line(at(centreOf((*cells)[now])), unitAt(unit), lineRadius(), paint);
    shapes_.disc(at(centreOf(cells->front())), radius_ * 0.4F, paint);
  }

  /// Without a plan, a scripted unit still shows where it will go.
  void route(int unit) {
    Path waypoints{scenario_.units[unit].start};
    for (const RouteItem& item : scenario_.units[unit].route) {
      if (const Cell* cell = std::get_if<Cell>(&item)) waypoints.push_back(*cell);
    }
    stroke(waypoints, 0, static_cast<int>(waypoints.size()) - 1, lineRadius() * 0.7F,
           {mixed(theme_.floor, theme_.unit(unit), 0.4F)});
  }

  [[nodiscard]] float lineRadius() const {
    return std::clamp(cell_ * 0.055F, theme_.density * 0.75F, theme_.px(3));
  }

  void stroke(const Path& cells, int first, int last, float radius, Paint paint) {
    for (int index = first; index < last; ++index) {
      if (cells[index] != cells[index + 1]) {
        shapes_.line(at(centreOf(cells[index])), at(centreOf(cells[index + 1])), radius, paint);
      }
    }
  }

  void place(const Region& region) {
    if (region.shape != Region::Shape::Place) return;
    const Vec centre = at(centreOf(region.points[0]));
    const float size = radius_ * (region.name.empty() ? 0.7F : 1.1F);
    shapes_.diamond(centre, size, {theme_.floor, theme_.text, std::max(theme_.density, size * 0.16F)});
    shapes_.diamond(centre, size * 0.4F, {theme_.text});
  }

  /// Scripted units are square and planned ones round.
  void unit(int index) {
    const Vec centre = unitAt(index);
    const auto body = [&](Vec offset, float radius, Paint paint) {
      if (!scenario_.units[index].scripted) return shapes_.disc(centre + offset, radius, paint);
      const Vec half = Vec{radius, radius} * 0.92F;
      shapes_.box(centre + offset - half, centre + offset + half, radius * 0.35F, paint);
    };
    body({0, radius_ * 0.12F}, radius_ * 1.06F, {faded(theme_.wall, 0.22F)});
    body({}, radius_, {theme_.unit(index), theme_.panel, radius_ * 0.14F});
  }

  const editor::Scene& scene_;
  const Scenario& scenario_;
  const View& view_;
  const Theme& theme_;
  ShapeLayer& shapes_;
  float cell_;
  float radius_;
};

}  // namespace

float unitRadius(const editor::Camera& camera, const Theme& theme) {
  return std::max(camera.cellPixels() * 0.4F, theme.px(4.5F));
}

void addSceneShapes(const editor::Scene& scene, const View& view, const Theme& theme, ShapeLayer& shapes) {
  Painter(scene, view, theme, shapes).paint();
}

}  // namespace pincer::app
