// What a scenario says about moving, in the terms of the movement model. The checker has its own reading.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/beat_clock.hpp"
#include "grid/movement_class.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// All units move alike, so a scenario has one.
MovementClass movementClassOf(const Scenario& scenario);

inline BeatClock clockOf(const Scenario& scenario, const Unit& unit) {
  return {unit.speed, scenario.rate};
}

/// Whether that window of the door, or a repeat of it, holds the tick.
bool closesAt(const Door& door, const Range& window, std::int64_t tick, int rate);
/// By its own windows.
bool closedAt(const Door& door, int tick, int rate);
/// The ticks from the first of the moment to its last.
std::int64_t lengthOf(const Scenario& scenario, int moment);
/// By its windows and by the moment that opens it. `moments` has the first tick of each; one that is missing
/// or negative has yet to come.
bool closedAt(const Scenario& scenario, const Door& door, int tick, std::span<const int> moments);
/// The cells of all doors that are closed then, sorted.
std::vector<Cell> shutDoorsAt(const Scenario& scenario, int tick, std::span<const int> moments);

/// The door's own windows from tick `from` on, on a clock that starts at `origin`.
Door doorFrom(const Door& door, int from, int origin, int rate);

/// How far a scripted unit has got along its route, in a live run, where it may be held up.
struct RouteCursor {
  std::size_t item = 0;
  std::int64_t idleBeats = 0;  ///< Of the wait that it is sitting out.
  std::optional<int> look;     ///< Where it has turned on its latest beat, from 0 to 359.

  /// Uses up a beat that slow ground leaves it, and returns the cell that it wants on that beat, if any.
  std::optional<Cell> next(const Unit& unit, Cell here);
  /// Whether it may still step or turn.
  [[nodiscard]] bool underWay(const Unit& unit) const {
    return unit.speed > 0 && (unit.loops || item < unit.route.size());
  }
};

}  // namespace pincer
