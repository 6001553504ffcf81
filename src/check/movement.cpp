#include "check/movement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "check/collisions.hpp"
#include "check/routes.hpp"

namespace pincer::check {
namespace {

using Kind = Fault::Kind;

std::string textOf(Cell cell) {
  return fmt::format("{},{}", cell.x, cell.y);
}

class PathWalk {
 public:
  PathWalk(const Scenario& scenario, const Ground& ground, const Unit& unit, Mode mode)
      : scenario_(scenario), ground_(ground), unit_(unit), live_(mode == Mode::Live) {}

  std::optional<Fault> firstFault(const Path& path) {
    const int last = static_cast<int>(path.size()) - 1;
    if (path[0] != unit_.start) {
      return fault(Kind::Start, 0,
                   fmt::format("is at {}, not at its start {}", textOf(path[0]), textOf(unit_.start)));
    }
    const Path script = unit_.scripted ? quickestRoute(scenario_, ground_, unit_, last + 1) : Path{};
    for (int tick = 0; tick <= last; ++tick) {
      const Cell cell = path[tick];
      const bool stays = cell == path[std::max(0, tick - 1)];
      if (unit_.scripted && ground_.onRoute(unit_, tick) && !keepsToRoute(script, cell, tick)) {
        const Cell due = script[std::min<std::size_t>(tick, script.size() - 1)];
        return fault(Kind::Route, tick,
                     fmt::format("is at {}, but its route has it at {}", textOf(cell), textOf(due)));
      }
      // Without doors, nothing can happen to a unit that waits.
      if (stays && tick > 0 && beatsOwed_ == 0 && scenario_.doors.empty()) continue;
      if (auto found = live_ && stays ? std::nullopt : standingFault(cell, tick)) return found;
      if (auto found = tick > 0 ? stepFault(path[tick - 1], cell, tick) : std::nullopt) return found;
    }
    if (!live_ && !scenario_.lastTick && !unit_.loops && script.size() > path.size()) {
      return fault(Kind::Route, last, "has not finished its route, but the plan ends");
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Fault fault(Kind kind, int tick, const std::string& what) const {
    return {kind, tick, fmt::format("At tick {}, {} {}.", tick, unit_.name, what)};
  }

  /// In a live run the unit may fall behind, but never skips a cell or gets ahead.
  bool keepsToRoute(const Path& script, Cell cell, int tick) {
    const std::size_t due = std::min<std::size_t>(tick, script.size() - 1);
    if (!live_) return cell == script[due];
    const Cell before = script[reached_];
    while (cell != before && script[reached_] == before && reached_ < due) ++reached_;
    return cell == script[reached_];
  }

  [[nodiscard]] std::optional<Fault> standingFault(Cell cell, int tick) const {
    if (ground_.beats(cell, tick) == 0) {
      const char* where = !scenario_.map.contains(cell)           ? "is off the map at "
                          : ground_.at(cell, tick) == Map::kWater ? "is in the water at "
                                                                  : "is on the wall at ";
      return fault(Kind::Wall, tick, where + textOf(cell));
    }
    if (ground_.shut(cell, tick)) {
      return fault(Kind::Door, tick, "is in the closed door " + ground_.door(cell)->name);
    }
    return std::nullopt;
  }

  std::optional<Fault> stepFault(Cell from, Cell to, int tick) {
    const bool beat = hasBeat(unit_, tick, scenario_.rate);
    if (from == to) {
      if (beat && beatsOwed_ > 0) --beatsOwed_;
      return std::nullopt;
    }
    const auto step = [&](Kind kind, const char* why) {
      return fault(kind, tick, fmt::format("steps from {} to {}, {}", textOf(from), textOf(to), why));
    };
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const bool diagonal = across == 1 && down == 1;
    if (across + down > 1 && !(diagonal && scenario_.moves == 8)) {
      return step(Kind::Jump, "which is not a neighbour");
    }
    if (diagonal) {
      for (const Cell side : {Cell{from.x, to.y}, Cell{to.x, from.y}}) {
        if (ground_.at(side, tick) == Map::kWall) return step(Kind::Corner, "across the corner of a wall");
        if (ground_.at(side, tick) == Map::kWater) return step(Kind::Corner, "across a corner of water");
        if (ground_.door(side) != nullptr) return step(Kind::Corner, "across the corner of a door");
      }
    }
    if (!beat) return step(Kind::Beat, "but its speed gives it no step at this tick");
    if (beatsOwed_ > 0) return step(Kind::SlowGround, "but slow ground still holds it");
    beatsOwed_ = ground_.beats(to, tick) - 1;
    return std::nullopt;
  }

  const Scenario& scenario_;
  const Ground& ground_;
  const Unit& unit_;
  bool live_;
  std::size_t reached_ = 0;  ///< The tick of its route at which it would have come to its cell.
  int beatsOwed_ = 0;
};

}  // namespace

Path scriptedPath(const Scenario& scenario, const Unit& unit, int lastTick) {
  return quickestRoute(scenario, Ground(scenario, Mode::Plan), unit, lastTick);
}

std::vector<Fault> movementFaults(const Scenario& scenario, const Plan& plan, Mode mode) {
  std::vector<Fault> faults;
  if (mode == Mode::Plan && scenario.lastTick && *scenario.lastTick != plan.lastTick) {
    faults.push_back({Kind::Horizon, plan.lastTick,
                      fmt::format("The plan ends at tick {}, but the horizon is tick {}.", plan.lastTick,
                                  *scenario.lastTick)});
  }
  const Ground ground(scenario, mode, plan.moments, plan.orders);
  for (std::size_t unit = 0; unit < plan.paths.size(); ++unit) {
    if (auto fault = PathWalk(scenario, ground, scenario.units[unit], mode).firstFault(plan.paths[unit])) {
      faults.push_back(std::move(*fault));
    }
  }
  for (const Collision& first : findCollisions(plan, 1).listed) {
    faults.push_back({first.kind, first.tick, sentenceOf(scenario, first)});
  }
  std::ranges::stable_sort(faults, {}, &Fault::tick);
  return faults;
}

}  // namespace pincer::check
