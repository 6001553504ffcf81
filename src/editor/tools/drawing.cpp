#include "editor/tools/drawing.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "editor/edits/ground.hpp"
#include "editor/edits/names.hpp"
#include "editor/edits/routes.hpp"

namespace pincer::editor {
namespace {

using Kind = Item::Kind;

/// A gesture that redraws its edit whenever the pointer enters another cell.
Gesture byCell(Workspace& workspace, const Pointer& first, std::function<void(Change&, Cell)> edit) {
  Gesture gesture{
      [&workspace, edit = std::move(edit), last = std::optional<Cell>()](const Pointer& pointer) mutable {
        const Cell cell = cellAt(pointer.at);
        if (std::exchange(last, cell) != cell) {
          workspace.changeStroke([&](Change& change) { edit(change, cell); });
        }
      }};
  gesture.drag(first);
  return gesture;
}

void extendTrail(std::vector<Cell>& trail, Cell cell) {
  const std::vector<Cell> more = lineCells(trail.empty() ? cell : trail.back(), cell);
  trail.insert(trail.end(), more.begin(), more.end());
}

template <typename Thing>
Item append(std::vector<Thing>& things, Kind kind, Thing thing) {
  things.push_back(std::move(thing));
  return {kind, static_cast<int>(things.size()) - 1};
}

Gesture paintArea(Workspace& workspace, const Pointer& pointer) {
  const Scenario& now = workspace.scenario();
  std::optional<int> selected = workspace.only(Kind::Region);
  if (selected && now.regions[*selected].shape != Region::Shape::Cells) selected.reset();
  const bool erasing = selected && std::ranges::count(now.regions[*selected].points, cellAt(pointer.at)) > 0;
  return byCell(workspace, pointer, [=, trail = std::vector<Cell>()](Change& change, Cell cell) mutable {
    Scenario& scenario = change.scenario;
    extendTrail(trail, cell);
    if (!selected) {
      change.selection = {
          append(scenario.regions, Kind::Region, {FreshNames(scenario).like("Zone"), Region::Shape::Cells})};
    }
    std::vector<Cell>& points = scenario.regions[change.selection[0].index].points;
    std::set<Cell> known(points.begin(), points.end());
    for (const Cell each : trail) {
      if (erasing && known.erase(each) > 0) std::erase(points, each);
      if (!erasing && scenario.map.contains(each) && known.insert(each).second) points.push_back(each);
    }
  });
}

}  // namespace

Gesture paintGround(Workspace& workspace, Tool tool, std::uint8_t ground, const Pointer& pointer) {
  const Cell first = cellAt(pointer.at);
  return byCell(workspace, pointer, [=, cells = std::vector<Cell>()](Change& change, Cell cell) mutable {
    if (tool == Tool::Line) {
      cells = lineCells(first, cell);
    } else if (tool == Tool::Rectangle) {
      cells = boxCells(clampedTo(change.scenario.map, first), clampedTo(change.scenario.map, cell),
                       pointer.shift);
    } else if (tool == Tool::Fill) {
      cells = floodCells(change.scenario, first);
    } else {
      extendTrail(cells, cell);
    }
    if (paint(change.scenario, cells, tool == Tool::Erase ? Map::kFloor : ground)) {
      change.notice = "The wall leaves room for units, doors and routes.";
    }
  });
}

Gesture placeThing(Workspace& workspace, Tool tool, const Pointer& pointer) {
  return byCell(workspace, pointer, [=](Change& change, Cell cell) {
    Scenario& scenario = change.scenario;
    FreshNames names(scenario);
    if (tool == Tool::Unit) {
      if (!scenario.map.walkable(cell)) throw EditError("A unit needs a cell without a wall.");
      change.selection = {append(scenario.units, Kind::Unit, {names.forUnit(), cell})};
    } else if (tool == Tool::Place) {
      change.selection = {
          append(scenario.regions, Kind::Region, {names.like("Goal"), Region::Shape::Place, {cell}})};
    } else {
      // A door is usually meant for a wall, so it makes its own opening.
      if (!scenario.map.walkable(cell)) paint(scenario, {&cell, 1}, Map::kFloor);
      change.selection = {append(scenario.doors, Kind::Door, {names.like("Gate"), cell, {{0, 2}}})};
      repairRoutes(scenario);
    }
  });
}

Gesture drawArea(Workspace& workspace, Region::Shape shape, const Pointer& pointer) {
  if (shape == Region::Shape::Cells) return paintArea(workspace, pointer);
  const Cell first = cellAt(pointer.at);
  return byCell(workspace, pointer, [=](Change& change, Cell cell) {
    Scenario& scenario = change.scenario;
    Region area{FreshNames(scenario).like("Zone"), shape, {first}};
    if (shape == Region::Shape::Rect) {
      const Box box = boxAround(first, clampedTo(scenario.map, cell));
      area.points = {box.low, box.high};
    } else {
      area.radius = Rational(std::lround(std::ceil(lengthOf(cornerOf(cell - first)) * 2)), 2);
    }
    change.selection = {append(scenario.regions, Kind::Region, std::move(area))};
  });
}

Gesture extendRoute(Workspace& workspace, int unit, const Pointer& pointer) {
  return byCell(workspace, pointer, [=](Change& change, Cell cell) {
    Unit& walker = change.scenario.units[unit];
    Cell end = walker.start;
    for (const RouteItem& item : walker.route) {
      if (const Cell* waypoint = std::get_if<Cell>(&item)) end = *waypoint;
    }
    walker.scripted = true;
    Rational* wait = walker.route.empty() ? nullptr : std::get_if<Rational>(&walker.route.back());
    if (cell != end) {
      walker.route.emplace_back(cell);
    } else if (wait != nullptr) {
      *wait = wait->floorTimes(1) + 1;
    } else {
      walker.route.emplace_back(Rational(1));
    }
    repairRoutes(change.scenario);
  });
}

}  // namespace pincer::editor
