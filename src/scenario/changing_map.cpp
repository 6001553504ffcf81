#include "scenario/changing_map.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace pincer {

std::vector<int> ordersInTime(const Scenario& scenario) {
  std::vector<int> orders(scenario.orders.size());
  std::iota(orders.begin(), orders.end(), 0);
  std::erase_if(orders, [&](int order) { return scenario.orders[order].after.has_value(); });
  std::ranges::sort(orders, {},
                    [&](int order) { return std::pair(scenario.orders[order].tick(scenario.rate), order); });
  return orders;
}

int doorOf(const Scenario& scenario, const Order& order) {
  return static_cast<int>(std::ranges::find(scenario.doors, order.place->points[0], &Door::cell) -
                          scenario.doors.begin());
}

std::vector<Cell> cellsSetBy(const Scenario& scenario, const Order& order) {
  std::set<Cell> doors;
  for (const Door& door : scenario.doors) doors.insert(door.cell);
  std::vector<Cell> cells;
  for (const Span& span : order.place->spans) {
    for (Cell cell{span.first, span.y}; cell.x <= span.last; ++cell.x) {
      if (!doors.contains(cell)) cells.push_back(cell);
    }
  }
  return cells;
}

Map mapAt(const Scenario& scenario, int tick) {
  Map map = scenario.map;
  for (const int index : ordersInTime(scenario)) {
    const Order& order = scenario.orders[index];
    if (order.deed < Deed::Wall || order.tick(scenario.rate) > tick) continue;
    for (const Cell cell : cellsSetBy(scenario, order)) {
      map.ground[cell.y * map.width + cell.x] = order.deed == Deed::Wall ? Map::kWall : Map::kFloor;
    }
  }
  return map;
}

std::vector<std::optional<bool>> doorOrdersAt(const Scenario& scenario, int tick) {
  std::vector<std::optional<bool>> closed(scenario.doors.size());
  for (const int index : ordersInTime(scenario)) {
    const Order& order = scenario.orders[index];
    if ((order.deed == Deed::Open || order.deed == Deed::Close) && order.tick(scenario.rate) <= tick) {
      closed[doorOf(scenario, order)] = order.deed == Deed::Close;
    }
  }
  return closed;
}

}  // namespace pincer
