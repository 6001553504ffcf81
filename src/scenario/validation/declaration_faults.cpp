#include "scenario/validation/declaration_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/unicode.hpp"
#include "grid/steps.hpp"
#include "scenario/limits.hpp"

namespace pincer::validation {
namespace {

std::string extentOf(const Map& map) {
  return fmt::format("Columns run from 0 to {} and rows from 0 to {}.", map.width - 1, map.height - 1);
}

const char* obstacleAt(const Map& map, Cell cell) {
  return map.at(cell) == Map::kWater ? "water" : "wall";
}

}  // namespace

MaybeFault mapSizeFault(std::size_t width, std::size_t height) {
  if (std::max(width, height) <= limits::kMapSide) return std::nullopt;
  return Fault{fmt::format("The map is {} by {} cells.", width, height),
               fmt::format("Crop it: a side has at most {}.", limits::kMapSide)};
}

MaybeFault movesFault(const Rational& moves) {
  if (moves == 4 || moves == 8) return std::nullopt;
  return Fault{"A cell has 4 or 8 neighbours.", "Write moves 4, or moves 8 to allow diagonal steps."};
}

MaybeFault rateFault(int rate, int topSpeed, int lineOfSpeed) {
  if (rate >= topSpeed) return std::nullopt;
  return Fault{fmt::format("The tick rate {} is below the speed {} on line {}.", rate, topSpeed, lineOfSpeed),
               fmt::format("Write ticks {} or more, or leave this line out.", topSpeed)};
}

MaybeFault horizonFault(const Rational& horizon, int rate) {
  const std::int64_t before = horizon.floorTimes(rate);
  const std::int64_t after = horizon.ceilTimes(rate);
  if (after > limits::kLastTick) {
    return Fault{fmt::format("The horizon is {} ticks away; the most is {}.", after, limits::kLastTick),
                 "Shorten it, or leave it out and let the planner choose."};
  }
  if (before == after) return std::nullopt;
  return Fault{
      fmt::format("The horizon falls between two ticks, which are {} apart.", Rational(1, rate).toString()),
      fmt::format("Write {} or {}, or set a finer rate with ticks.", Rational(before, rate).toString(),
                  Rational(after, rate).toString())};
}

MaybeFault nameFault(const std::string& name) {
  if (!name.empty() && decodeUtf8(name).size() <= limits::kNameLetters) return std::nullopt;
  return Fault{fmt::format("A name has 1 to {} letters.", limits::kNameLetters), "Choose another name."};
}

MaybeFault cellFault(const Map& map, Cell cell) {
  if (map.contains(cell)) return std::nullopt;
  return Fault{fmt::format("{},{} is off the map.", cell.x, cell.y),
               extentOf(map) + (map.contains({cell.y, cell.x}) ? " The column comes first." : "")};
}

MaybeFault regionFault(const Map& map, const Region& region) {
  if (!region.spans.empty()) return std::nullopt;
  return Fault{"This area is empty: none of its cells is on the map.", extentOf(map)};
}

MaybeFault doorTimeFault(const Rational& time) {
  if (time.denominator() <= limits::kDoorDenominator) return std::nullopt;
  return Fault{"A door's times have at most six decimals.", "Round it, or write a fraction such as 1/3."};
}

MaybeFault periodFault(const Rational& period) {
  if (period > 0) return doorTimeFault(period);
  return Fault{"The period must be above 0.", "Leave out 'every' to close it once."};
}

MaybeFault wallFault(const Map& map, const std::string& name, Cell cell) {
  if (map.walkable(cell)) return std::nullopt;
  return Fault{fmt::format("'{}' is {} at {},{}.", name,
                           map.at(cell) == Map::kWater ? "in water" : "on a wall", cell.x, cell.y),
               "Move it to a floor cell. The column comes first, and both count from 0."};
}

MaybeFault TakenCells::take(const std::string& name, Cell cell) {
  const auto [entry, fresh] = names_.try_emplace(cell, name);
  if (fresh) return std::nullopt;
  return Fault{fmt::format("'{}' and '{}' share the cell {},{}.", entry->second, name, cell.x, cell.y),
               "Move one of them."};
}

MaybeFault unitCountFault(std::size_t count) {
  if (count <= limits::kUnits) return std::nullopt;
  return Fault{fmt::format("A scenario has at most {} units.", limits::kUnits), "Remove some."};
}

MaybeFault legFault(const Scenario& scenario, const TakenCells& doors, Cell from, Cell to) {
  const Cell offset = to - from;
  const Cell step = stepAlong(offset);
  const bool diagonal = step.x != 0 && step.y != 0;
  const auto leg = [&] { return fmt::format("The route from {},{} to {},{}", from.x, from.y, to.x, to.y); };
  if (diagonal && (scenario.moves == 4 || std::abs(offset.x) != std::abs(offset.y))) {
    return Fault{
        leg() + " is not along a row" + (scenario.moves == 4 ? " or a column." : ", a column or a diagonal."),
        fmt::format("Add a waypoint at the bend, such as {},{}.", to.x, from.y)};
  }
  for (Cell here = from; here != to; here = here + step) {
    const Cell next = here + step;
    if (!scenario.map.walkable(next)) {
      return Fault{
          fmt::format("{} runs into the {} at {},{}.", leg(), obstacleAt(scenario.map, next), next.x, next.y),
          "Add waypoints that lead around it."};
    }
    for (const Cell side : {Cell{next.x, here.y}, Cell{here.x, next.y}}) {
      if (!diagonal || (scenario.map.walkable(side) && !doors.has(side))) continue;
      return Fault{fmt::format("{} cuts the corner of the {} at {},{}.", leg(),
                               doors.has(side) ? "door" : obstacleAt(scenario.map, side), side.x, side.y),
                   "Add waypoints that lead around it."};
    }
  }
  return std::nullopt;
}

MaybeFault loopFault(const Scenario& scenario, const TakenCells& doors, const Unit& unit) {
  Cell last = unit.start;
  bool takesABeat = false;
  for (const RouteItem& item : unit.route) {
    if (const auto* waypoint = std::get_if<Cell>(&item)) last = *waypoint;
    const auto* wait = std::get_if<Rational>(&item);
    takesABeat |= last != unit.start || (wait != nullptr && *wait > 0);
  }
  if (!takesABeat) {
    return Fault{"This loop takes no time.", "Add a waypoint or a wait, as in look 90 wait 2."};
  }
  MaybeFault fault = legFault(scenario, doors, last, unit.start);
  if (fault) fault->cause = "A loop walks straight back to its start. " + fault->cause;
  return fault;
}

MaybeFault idleRouteFault(const Unit& unit) {
  if (unit.speed > 0 || unit.route.empty()) return std::nullopt;
  return Fault{fmt::format("'{}' has a route but speed 0, so it never moves.", unit.name),
               "Give it a speed of 1 or more.", Severity::Warning};
}

}  // namespace pincer::validation
