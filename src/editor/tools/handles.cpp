#include "editor/tools/handles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/edits/routes.hpp"
#include "editor/rule_geometry.hpp"

namespace pincer::editor {
namespace {

constexpr int kDegreesAStep = 5;

/// Whole cells, but halves up to 2, where 1.5 takes in the diagonal neighbours.
Rational snappedDistance(float distance) {
  return distance < 2 ? Rational(std::lround(std::max(distance, 0.0F) * 2), 2) : std::lround(distance);
}

int snappedBearing(float degrees) {
  return static_cast<int>(std::lround(degrees / kDegreesAStep)) * kDegreesAStep % 360;
}

class RuleHandles {
 public:
  RuleHandles(const Workspace& workspace, int index, const Outline& outline, float slack)
      : scenario_(workspace.scenario()),
        rule_(scenario_.rules[index]),
        outline_(outline),
        index_(index),
        gap_(2.2F * slack),
        centre_(centreOfRule(workspace.scene(), workspace.playback, rule_)) {
    if (rule_.region && !scenario_.regions[*rule_.region].bounds.single()) {
      area_ = scenario_.regions[*rule_.region];
    }
    // Dodging units that move would make the handles dance.
    if (workspace.playback.playing()) return;
    for (const int unit : rule_.subjects) {
      subjects_.push_back(centreOf(workspace.scene().walk(unit).at(workspace.playback.tick())));
    }
    std::erase_if(subjects_, [&](Vec subject) { return lengthOf(subject - centre_) < 0.7F; });
  }

  void addTo(std::vector<Handle>& handles) const {
    const Arc arc = outline_.arc;
    const float middle =
        arc.full() ? clearBearing() : static_cast<float>(arc.from) + static_cast<float>(arc.spread()) / 2;
    for (Handle& handle : around(middle)) handles.push_back(std::move(handle));
  }

 private:
  /// A handle whose true place is under the reference, under another handle or off the map stands aside.
  [[nodiscard]] std::vector<Handle> around(float middle) const {
    const Range& range = outline_.distance;
    const float reach = reachOfMap(middle);
    const float inner = std::max({std::min(static_cast<float>(range.min.toDouble()), reach), gap_, 0.8F});
    const float wanted = range.max ? static_cast<float>(range.max->toDouble()) : inner + 2 + gap_;
    const float outer = std::max(inner + gap_, std::min(reach, wanted));
    std::vector handles{distanceHandle(false, pointAt(inner, middle)),
                        distanceHandle(true, pointAt(outer, middle))};
    if (outline_.arc.full()) {
      handles.push_back(
          directionHandle("direction", middle + (outer < 5 * gap_ ? 70.0F : 35.0F), (inner + outer) / 2));
    } else {
      handles.push_back(directionHandle("from", static_cast<float>(outline_.arc.from), outer + gap_));
      handles.push_back(directionHandle("to", static_cast<float>(outline_.arc.to), outer + gap_));
    }
    return handles;
  }

  /// Toward the middle of the map, or the nearest bearing to that on which no handle covers a subject.
  [[nodiscard]] float clearBearing() const {
    const float inward =
        std::round(bearingOf(cornerOf({scenario_.map.width, scenario_.map.height}) * 0.5F - centre_) / 30) *
        30;
    const auto inTheWay = [&](const Handle& handle) {
      return !scenario_.map.contains(cellAt(handle.at)) || std::ranges::any_of(subjects_, [&](Vec subject) {
        return lengthOf(subject - handle.at) < 0.5F + gap_;
      });
    };
    for (const float turn : {0.0F, -30.0F, 30.0F, -60.0F, 60.0F, -90.0F, 90.0F, 180.0F}) {
      if (std::ranges::none_of(around(inward + turn), inTheWay)) return inward + turn;
    }
    return inward;
  }

  [[nodiscard]] float reachOfMap(float bearing) const {
    float reach = 0;
    while (scenario_.map.contains(cellAt(centre_ + towardBearing(bearing) * (reach + 0.5F)))) reach += 0.5F;
    return reach;
  }

  /// The outermost point on that bearing that is so far from the reference.
  [[nodiscard]] Vec pointAt(float distance, float bearing) const {
    float radius = distance;
    if (area_) {
      radius += lengthOf(cornerOf(area_->bounds.high - area_->bounds.low));
      while (radius > 0) {
        const float excess = distanceTo(*area_, centre_ + towardBearing(bearing) * radius) - distance;
        if (excess <= 0.02F) break;
        radius -= excess;
      }
    }
    return centre_ + towardBearing(bearing) * std::max(radius, distance);
  }

  [[nodiscard]] Handle distanceHandle(bool far, Vec at) const {
    const Range& range = outline_.distance;
    const std::string caption =
        far ? "max " + (range.max ? range.max->toString() : "∞") : "min " + range.min.toString();
    return {
        far ? "max" : "min", at, caption,
        [=, index = index_, centre = centre_, area = area_](Scenario& scenario, Vec by) {
          const Vec point = at + by;
          const Rational value = snappedDistance(area ? distanceTo(*area, point) : lengthOf(point - centre));
          Range& distance = scenario.rules[index].conditions.edit<Distance>().range;
          if (!far) {
            distance = {value, distance.max ? std::optional(std::max(*distance.max, value)) : std::nullopt};
          } else if (scenario.map.contains(cellAt(point))) {
            distance = {std::min(distance.min, value), value};
          } else {
            distance.max.reset();
          }
        }};
  }

  [[nodiscard]] Handle directionHandle(const std::string& name, float bearing, float distance) const {
    const Vec at = pointAt(std::max(2 * gap_, std::min(distance, reachOfMap(bearing))), bearing);
    const std::string caption = name == "direction" ? "any side" : fmt::format("{}°", std::lround(bearing));
    return {name, at, caption, [=, index = index_, centre = centre_](Scenario& scenario, Vec by) {
              const float pointed = bearingOf(at + by - centre);
              Arc& arc = scenario.rules[index].conditions.edit<Direction>().arc;
              if (arc.full()) {
                const int middle = static_cast<int>(std::lround(pointed / 15)) * 15;
                arc = {(middle + 315) % 360, (middle + 45) % 360};
                return;
              }
              (name == "from" ? arc.from : arc.to) = snappedBearing(pointed);
              if ((arc.spread() + kDegreesAStep) % 360 <= 2 * kDegreesAStep) arc = {};
            }};
  }

  const Scenario& scenario_;
  const Rule& rule_;
  Outline outline_;
  int index_;
  float gap_;
  Vec centre_;
  std::optional<Region> area_;
  std::vector<Vec> subjects_;
};

void addRegionHandles(const Scenario& scenario, int index, std::vector<Handle>& handles) {
  const Region& region = scenario.regions[index];
  const Vec first = centreOf(region.points[0]);
  if (region.name.empty()) {
    handles.push_back({"cell", first, "", [=](Scenario& changed, Vec by) {
                         changed.regions[index].points[0] = clampedTo(changed.map, cellAt(first + by));
                       }});
  }
  if (region.shape == Region::Shape::Circle) {
    const Vec rim = first + Vec{static_cast<float>(region.radius.toDouble()) + 0.5F, 0};
    handles.push_back({"radius", rim, "radius " + region.radius.toString(), [=](Scenario& changed, Vec by) {
                         changed.regions[index].radius = snappedDistance(lengthOf(rim + by - first) - 0.5F);
                       }});
  }
  if (region.shape != Region::Shape::Rect) return;
  const Box box = region.bounds;
  for (const Cell side : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
    const auto corner = [&](int x, int y) {
      return Cell{(x == 0 ? box.low : box.high).x, (y == 0 ? box.low : box.high).y};
    };
    const Cell own = corner(side.x, side.y);
    const Cell fixed = corner(1 - side.x, 1 - side.y);
    handles.push_back(
        {fmt::format("corner{}{}", side.x, side.y), cornerOf(own + side), "", [=](Scenario& changed, Vec by) {
           const Box wanted = boxAround(fixed, clampedTo(changed.map, cellAt(centreOf(own) + by)));
           changed.regions[index].points = {wanted.low, wanted.high};
         }});
  }
}

void addRouteHandles(const Scenario& scenario, int unit, std::vector<Handle>& handles) {
  const std::vector<RouteItem>& route = scenario.units[unit].route;
  for (std::size_t stop = 0; stop < route.size(); ++stop) {
    const Cell* cell = std::get_if<Cell>(&route[stop]);
    // A handle on the unit's own cell would keep it from being dragged.
    if (cell == nullptr || *cell == scenario.units[unit].start) continue;
    const Vec at = centreOf(*cell);
    const Rational* wait = stop + 1 < route.size() ? std::get_if<Rational>(&route[stop + 1]) : nullptr;
    handles.push_back({fmt::format("waypoint{}", stop + 1), at,
                       wait != nullptr ? "waits " + wait->toString() : "", [=](Scenario& changed, Vec by) {
                         changed.units[unit].route[stop] = cellAt(at + by);
                         repairRoutes(changed);
                       }});
  }
}

}  // namespace

std::vector<Handle> handlesOf(const Workspace& workspace, float slack) {
  const Scenario& scenario = workspace.scenario();
  std::vector<Handle> handles;
  if (const auto region = workspace.only(Item::Kind::Region)) addRegionHandles(scenario, *region, handles);
  if (const auto unit = workspace.only(Item::Kind::Unit)) addRouteHandles(scenario, *unit, handles);
  if (const auto index = workspace.only(Item::Kind::Rule)) {
    const Rule& rule = scenario.rules[*index];
    if (const auto outline = outlineOf(rule)) RuleHandles(workspace, *index, *outline, slack).addTo(handles);
    if (rule.region && scenario.regions[*rule.region].name.empty()) {
      addRegionHandles(scenario, *rule.region, handles);
    }
  }
  return handles;
}

}  // namespace pincer::editor
