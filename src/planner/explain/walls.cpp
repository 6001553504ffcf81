#include "planner/explain/walls.hpp"

#include <deque>

#include "grid/steps.hpp"
#include "planner/tactical/relations.hpp"

namespace pincer::explaining {

std::vector<Cell> wallsBefore(const Scenario& scenario, const Rule& rule) {
  const Map& map = scenario.map;
  const Cell start = scenario.units[rule.subjects[0]].start;
  const std::optional<tactical::RingSector> sector = tactical::ringSectorOf(rule.conditions);
  if (!sector) return {};
  const Box whole{{0, 0}, {map.width - 1, map.height - 1}};
  const Spans goal = tactical::cellsAround(scenario.regions[*rule.region].spans, {sector->distance, map},
                                           sector->arc, whole);
  // Breadth first, with the floor before any wall. A diagonal step needs a way round by straight ones.
  std::vector<std::int8_t> cameBy(map.ground.size(), -1);
  const auto arrival = [&](Cell cell) -> std::int8_t& { return cameBy[cell.y * map.width + cell.x]; };
  arrival(start) = kStay;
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
