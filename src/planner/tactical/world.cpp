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

void requireRoom(std::int64_t words) {
  if (words > std::int64_t{64} << 20) throw Stopped(Stopped::Cause::Size);
}

World::World(const Scenario& scenario, Budget& budget)
    : scenario_(scenario), budget_(budget), moves_(scenario.map, scenario.moves, doorCells(scenario)) {}

void World::claim(int words) {
  requireRoom(words_ += std::int64_t{2} * words);
  budget_.spend(words);
}

const Ring& World::ring(SquaredRange distance, Arc arc) {
  const auto [entry, fresh] = rings_.try_emplace({distance, arc}, layout(), distance, arc);
  if (fresh) claim(entry->second.words());
  return entry->second;
}

void World::addWithin(Word* set, const Region& region, std::int64_t squared) const {
  const Layout& grid = layout();
  const int reach = static_cast<int>(std::min<std::int64_t>(floorSqrt(squared), grid.height));
  for (int down = -reach; down <= reach; ++down) {
    const auto across = static_cast<int>(floorSqrt(squared - std::int64_t{down} * down));
    for (const Span& span : region.spans) {
      const int y = span.y + down;
      if (y >= 0 && y < grid.height) grid.add(set, {y, span.first - across, span.last + across});
    }
    budget_.spend(std::ssize(region.spans) * grid.strips);
  }
}

View World::zone(int rule) {
  const Layout& grid = layout();
  if (const auto known = zones_.find(rule); known != zones_.end()) return {known->second[0], grid.stride, 0};
  claim(3 * grid.words);
  CellSets sets(grid, 3);
  Word* zone = sets[0];
  Word* near = sets[1];
  Word* tooNear = sets[2];
  const Rule& source = scenario_.rules[rule];
  const Region& region = scenario_.regions[source.region.value_or(0)];
  const Range onOrOff = source.verb == Verb::Stay ? Range{0, 0} : Range{1, std::nullopt};
  const SquaredRange distance(source.terrain() ? onOrOff : source.distance, scenario_.map);

  const Sector sector(source.direction, region.bounds.low + region.bounds.high);
  std::vector<Span> spans;
  for (int y = 0; y < grid.height; ++y) sector.clip({y, 0, grid.width - 1}, spans);
  for (const Span& span : spans) grid.add(zone, span);
  if (!distance.unbounded) {
    addWithin(near, region, distance.max);
    grid.intersect(zone, zone, near);
  }
  if (distance.min > 0) {
    addWithin(tooNear, region, distance.min - 1);
    grid.assign(zone, [&](int index) { return load(zone + index) & ~load(tooNear + index); });
  }
  return {zones_.emplace(rule, std::move(sets)).first->second[0], grid.stride, 0};
}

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
