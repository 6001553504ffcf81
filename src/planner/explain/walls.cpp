#include "planner/explain/walls.hpp"

#include <deque>

#include "grid/steps.hpp"
#include "planner/tactical/relations.hpp"

namespace pincer::explaining {
namespace {

/// To be in view, it will do to get to the reference itself.
Spans cellsToGetTo(const Scenario& scenario, const Rule& rule) {
  const Map& map = scenario.map;
  tactical::RingSector sector = tactical::ringSectorIn(rule.conditions);
  const bool inView = rule.conditions.has(Seeing{}) || rule.conditions.has(Seen{});
  if (inView && !sector.distance.max) sector.distance.max = sector.distance.min;
  const Box whole{{0, 0}, {map.width - 1, map.height - 1}};
  if (rule.region) {
    return tactical::cellsAround(scenario.regions[*rule.region].spans, {sector.distance, map}, sector.arc,
                                 whole);
  }
  if (!inView || rule.others.empty()) return {};
  const Cell other = scenario.units[rule.others[0]].start;
  return {{other.y, other.x, other.x}};
}

}  // namespace

std::vector<Cell> wallsBefore(const Scenario& scenario, const Rule& rule) {
  const Map& map = scenario.map;
  const Cell start = scenario.units[rule.subjects[0]].start;
  const Spans goal = cellsToGetTo(scenario, rule);
  if (goal.empty()) return {};
  // Breadth first, with the floor before any wall. A diagonal step needs a way round by straight ones.
  std::vector<std::int8_t> cameBy(map.ground.size(), -1);
  const auto arrival = [&](Cell cell) -> std::int8_t& { return cameBy[cell.y * map.width + cell.x]; };
  arrival(start) = kStay;
  // The way to a lever cannot go through a door that it opens.
  for (const Door& door : scenario.doors) {
    if (door.until && door.until == rule.moment) arrival(door.cell) = kStay;
  }
  std::deque<Cell> open{start};
  while (!open.empty() && !covers(goal, open.front())) {
    const Cell cell = open.front();
    open.pop_front();
    for (int direction = 0; direction < kStraightSteps; ++direction) {
      const Cell next = cell + kSteps[direction];
      if (!map.contains(next) || arrival(next) >= 0) continue;
      arrival(next) = static_cast<std::int8_t>(direction);
      map.walkable(next) ? open.push_front(next) : open.push_back(next);
    }
  }
  std::vector<Cell> walls;
  for (Cell cell = open.empty() ? start : open.front(); cell != start; cell = cell - kSteps[arrival(cell)]) {
    if (!map.walkable(cell)) walls.push_back(cell);
  }
  return walls;
}

}  // namespace pincer::explaining
