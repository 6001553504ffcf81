#include "editor/edits/routes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "editor/item.hpp"
#include "grid/movement_class.hpp"

namespace pincer::editor {
namespace {

constexpr std::span kStraight = std::span(kSteps).first<kStraightSteps>();

/// Of a leg along a row, a column or a diagonal.
void addLegCells(Cell from, Cell to, std::vector<Cell>& cells) {
  const Cell step{std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
  for (Cell here = from; here != to; here = here + step) {
    cells.push_back(here + step);
    if (step.x != 0 && step.y != 0) {
      cells.insert(cells.end(), {{here.x + step.x, here.y}, {here.x, here.y + step.y}});
    }
  }
}

bool isLeg(const Scenario& scenario, Cell from, Cell to) {
  const Cell offset = to - from;
  const bool diagonal = offset.x != 0 && offset.y != 0;
  if (diagonal && (scenario.moves == 4 || std::abs(offset.x) != std::abs(offset.y))) return false;
  std::vector<Cell> cells;
  addLegCells(from, to, cells);
  return std::ranges::all_of(cells, [&](Cell cell) {
    const bool beside = diagonal && std::abs(cell.x - from.x) != std::abs(cell.y - from.y);
    return scenario.map.walkable(cell) &&
           !(beside && std::ranges::count(scenario.doors, cell, &Door::cell) > 0);
  });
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
    for (const Cell step : kStraight) {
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
  const auto at = [&](Cell cell) -> int& { return steps[cell.y * map.width + cell.x]; };
  at(goal) = 0;
  std::vector<Cell> queue{goal};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Cell here = queue[next];
    for (const Cell step : kStraight) {
      if (!map.walkable(here + step) || at(here + step) >= 0) continue;
      at(here + step) = at(here) + 1;
      queue.push_back(here + step);
    }
  }
  return steps;
}

void repairRoutes(Scenario& scenario) {
  for (Unit& unit : scenario.units) {
    // The reader has the better words for a start on a wall.
    if (!scenario.map.walkable(unit.start)) continue;
    Cell here = unit.start;
    for (const RouteItem& item : std::exchange(unit.route, {})) {
      if (const Cell* waypoint = std::get_if<Cell>(&item)) {
        if (!isLeg(scenario, here, *waypoint)) addBends(scenario.map, here, *waypoint, unit);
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
