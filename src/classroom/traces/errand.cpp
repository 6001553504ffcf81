#include "classroom/traces/errand.hpp"

#include <algorithm>
#include <utility>

#include "classroom/traces/recorder.hpp"
#include "grid/spans.hpp"
#include "scenario/movement.hpp"
#include "scenario/waypoints.hpp"

namespace pincer::classroom {
namespace {

/// Its cell nearest to its middle, and no wall unless all are.
Cell middleOf(const Map& map, const Region& region) {
  const Cell doubled = region.bounds.low + region.bounds.high;
  return bestCellOf(region.spans, [&](Cell cell) {
    return std::pair(!map.walkable(cell), squaredDistance(cell + cell, doubled));
  });
}

}  // namespace

std::vector<Errand> errandsOf(const Scenario& scenario) {
  constexpr std::size_t kMostErrands = 50;
  std::vector<Errand> errands;
  const auto send = [&](const std::vector<int>& units, const Region* region, std::optional<int> other) {
    for (const int unit : units) {
      if (errands.size() == kMostErrands || std::ranges::count(errands, unit, &Errand::unit) > 0) continue;
      const Cell goal =
          region != nullptr ? middleOf(scenario.map, *region) : scenario.units[other.value_or(unit)].start;
      const std::string& name = region != nullptr ? region->name : scenario.units[other.value_or(unit)].name;
      errands.push_back(
          {unit, goal, scenario.units[unit].name + " to " + (name.empty() ? nameOf(goal) : name)});
    }
  };
  for (const Rule& rule : scenario.rules) {
    if (rule.verb != Verb::Reach && rule.verb != Verb::Intercept) continue;
    send(rule.subjects, rule.region ? &scenario.regions[*rule.region] : nullptr,
         rule.others.empty() ? std::nullopt : std::optional(rule.others[0]));
  }
  for (const Order& order : scenario.orders) {
    if (order.deed != Deed::Go && order.deed != Deed::Hunt) continue;
    send(order.subjects, order.prey ? nullptr : placesOf(order)[0], order.prey);
  }
  const auto place = std::ranges::find(scenario.regions, Region::Shape::Place, &Region::shape);
  if (errands.empty() && !scenario.units.empty() && place != scenario.regions.end()) send({0}, &*place, {});
  return errands;
}

Scenario stageFor(const Scenario& scenario, const Errand& errand, int moves) {
  const Unit& unit = scenario.units[errand.unit];
  Scenario stage{
      .moves = moves == 0 ? scenario.moves : moves, .map = scenario.map, .units = {{unit.name, unit.start}}};
  for (const Door& door : scenario.doors) {
    if (closedAt(scenario, door, 0, {})) {
      stage.map.ground[door.cell.y * stage.map.width + door.cell.x] = Map::kWall;
    } else {
      stage.doors.push_back({door.name, door.cell});
    }
  }
  return stage;
}

}  // namespace pincer::classroom
