#include "editor/edits/routes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "editor/item.hpp"
#include "grid/beat_clock.hpp"
#include "grid/distance_field.hpp"
#include "grid/movement_class.hpp"
#include "scenario/validation/declaration_faults.hpp"

namespace pincer::editor {
namespace {

/// Of a leg along a row, a column or a diagonal.
void addLegCells(Cell from, Cell to, std::vector<Cell>& cells) {
  const Cell step = stepAlong(to - from);
  for (Cell here = from; here != to; here = here + step) {
    cells.push_back(here + step);
    if (step.x != 0 && step.y != 0) {
      cells.insert(cells.end(), {{here.x + step.x, here.y}, {here.x, here.y + step.y}});
    }
  }
}

/// The bends of a shortest way, which takes the longest straight stretch at each.
void addBends(const Map& map, Cell from, Cell to, Unit& unit) {
  const std::vector<int> steps = stepsTo(map, to);
  const auto left = [&](Cell cell) { return map.contains(cell) ? steps[cell.y * map.width + cell.x] : -1; };
  if (left(from) < 0) {
    throw EditError(fmt::format("The route of {} finds no way to {},{}.", unit.name, to.x, to.y));
  }
  while (true) {
    Cell best = from;
    for (const Cell step : kStraightOffsets) {
      Cell end = from;
      while (end != to && left(end + step) == left(end) - 1) end = end + step;
      if (left(end) < left(best)) best = end;
    }
    if (best == to) return;
    unit.route.emplace_back(from = best);
  }
}

}  // namespace

std::vector<int> stepsTo(const Map& map, Cell goal) {
  std::vector<int> steps(map.ground.size(), -1);
  if (!map.walkable(goal)) return steps;
  Map even = map;
  for (std::uint8_t& ground : even.ground) ground = std::min(ground, Map::kFloor);
  const Graph graph(MovementClass(even, kStraightSteps));
  DistanceField field(graph, graph.vertexOf(goal), {});
  int work = std::numeric_limits<int>::max();
  field.advance(graph, work);
  for (int index = 0; index < std::ssize(steps); ++index) {
    const int distance = field.at(graph.vertexOf({index % map.width, index / map.width}));
    if (distance < kNever) steps[index] = distance;
  }
  return steps;
}

void repairRoutes(Scenario& scenario) {
  validation::TakenCells doors;
  for (const Door& door : scenario.doors) doors.take(door.name, door.cell);
  for (Unit& unit : scenario.units) {
    // The reader has the better words for a start on a wall.
    if (!scenario.map.walkable(unit.start)) continue;
    Cell here = unit.start;
    for (const RouteItem& item : std::exchange(unit.route, {})) {
      if (const Cell* waypoint = std::get_if<Cell>(&item)) {
        if (validation::legFault(scenario, doors, here, *waypoint)) {
          addBends(scenario.map, here, *waypoint, unit);
        }
        here = *waypoint;
      }
      unit.route.push_back(item);
    }
  }
}

std::vector<Cell> cellsNeededBy(const Unit& unit) {
  std::vector<Cell> cells{unit.start};
  Cell here = unit.start;
  for (const RouteItem& item : unit.route) {
    if (const Cell* waypoint = std::get_if<Cell>(&item)) {
      addLegCells(std::exchange(here, *waypoint), *waypoint, cells);
    }
  }
  return cells;
}

}  // namespace pincer::editor
