#include "planner/tactical/context.hpp"

#include <algorithm>

namespace pincer::tactical {

Context::Context(const Scenario& scenario, Budget& budget, Effort* effort)
    : scenario_(scenario),
      budget_(budget),
      movement_(movementClassOf(scenario)),
      relations_(scenario, layout(), budget),
      effortOfWhole_(effort) {}

const Tiles& Context::tiles() {
  return tiles_ ? *tiles_ : tiles_.emplace(movement_);
}

std::int64_t Context::routeEnd(const Unit& unit) const {
  std::int64_t lastBeat = 0;
  forRouteSteps(unit, movement_,
                [&](std::int64_t beat, Cell) { lastBeat = std::min(beat, std::int64_t{1} << 40); });
  return lastBeat == 0 ? 0 : clockOf(scenario_, unit).tickOf(lastBeat);
}

Path Context::routeCells(const Unit& unit) const {
  Path path{unit.start};
  forRouteSteps(unit, movement_, [&](std::int64_t, Cell cell) { path.push_back(cell); });
  return path;
}

Path Context::routeByBeat(const Unit& unit, int beats) const {
  Path path{unit.start};
  forRouteSteps(unit, movement_, [&](std::int64_t beat, Cell cell) {
    if (beat > beats) return;
    path.resize(beat, path.back());
    path.push_back(cell);
  });
  path.resize(beats + 1, path.back());
  return path;
}

std::vector<int> Context::closedTicks(const Door& door, int lastTick) const {
  std::vector<int> ticks;
  const int rate = scenario_.rate;
  for (const Range& window : door.closed) {
    const std::int64_t first = window.min.ceilTimes(rate);
    const std::int64_t last = window.max && !door.period ? window.max->floorTimes(rate) : lastTick;
    budget_.spend(std::int64_t{lastTick} + 1);
    for (std::int64_t tick = first; tick <= std::min<std::int64_t>(last, lastTick); ++tick) {
      if (!door.period || closesAt(door, window, tick, rate)) ticks.push_back(static_cast<int>(tick));
    }
  }
  return ticks;
}

}  // namespace pincer::tactical
