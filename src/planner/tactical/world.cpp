#include "planner/tactical/world.hpp"

#include <algorithm>

namespace pincer::tactical {
namespace {

std::vector<Cell> doorCells(const Scenario& scenario) {
  std::vector<Cell> cells;
  cells.reserve(scenario.doors.size());
  for (const Door& door : scenario.doors) cells.push_back(door.cell);
  return cells;
}

/// Calls `step(beat, cell)` for every step of the route.
template <typename Step>
void walkRoute(const Unit& unit, const Map& map, const Step& step) {
  if (unit.speed == 0) return;
  Cell here = unit.start;
  std::int64_t beat = 1;
  for (const RouteItem& item : unit.route) {
    if (const auto* wait = std::get_if<Rational>(&item)) {
      beat += wait->ceilTimes(unit.speed);
      continue;
    }
    const Cell leg = std::get<Cell>(item) - here;
    const int length = std::max(std::abs(leg.x), std::abs(leg.y));
    for (int taken = 0; taken < length; ++taken) {
      here = here + Cell{leg.x / length, leg.y / length};
      step(beat, here);
      beat += map.at(here);
    }
  }
}

}  // namespace

World::World(const Scenario& scenario, Budget& budget)
    : scenario_(scenario),
      budget_(budget),
      moves_(scenario.map, scenario.moves, doorCells(scenario)),
      relations_(scenario, layout(), budget) {}

std::int64_t World::routeEnd(const Unit& unit) const {
  std::int64_t lastBeat = 0;
  walkRoute(unit, scenario_.map,
            [&](std::int64_t beat, Cell) { lastBeat = std::min(beat, std::int64_t{1} << 40); });
  return lastBeat == 0 ? 0 : (lastBeat * scenario_.rate + unit.speed - 1) / unit.speed;
}

Path World::routeCells(const Unit& unit) const {
  Path path{unit.start};
  walkRoute(unit, scenario_.map, [&](std::int64_t, Cell cell) { path.push_back(cell); });
  return path;
}

Path World::routeByBeat(const Unit& unit, int beats) const {
  Path path{unit.start};
  walkRoute(unit, scenario_.map, [&](std::int64_t beat, Cell cell) {
    if (beat > beats) return;
    path.resize(beat, path.back());
    path.push_back(cell);
  });
  path.resize(beats + 1, path.back());
  return path;
}

std::vector<int> World::closedTicks(const Door& door, int lastTick) const {
  std::vector<int> ticks;
  const int rate = scenario_.rate;
  for (const Range& window : door.closed) {
    const std::int64_t first = window.min.ceilTimes(rate);
    const std::int64_t last = window.max && !door.period ? window.max->floorTimes(rate) : lastTick;
    budget_.spend(std::int64_t{lastTick} + 1);
    for (std::int64_t tick = first; tick <= std::min<std::int64_t>(last, lastTick); ++tick) {
      if (door.period && window.max) {
        // Closed if the latest repeat to have begun has not ended: shift = floor((now - min) / period).
        const Rational& period = *door.period;
        const auto periodsSince = [&](const Rational& time) {
          return std::pair(
              (Int128{tick} * time.denominator() - Int128{time.numerator()} * rate) * period.denominator(),
              Int128{rate} * time.denominator() * period.numerator());
        };
        const auto [sinceStart, startScale] = periodsSince(window.min);
        const auto [sinceEnd, endScale] = periodsSince(*window.max);
        if (sinceEnd > 0 && (sinceEnd - 1) / endScale >= sinceStart / startScale) continue;
      }
      ticks.push_back(static_cast<int>(tick));
    }
  }
  return ticks;
}

}  // namespace pincer::tactical
