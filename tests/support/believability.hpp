// Counts what makes motion look like a machine's, beside the least that a unit alone could get away with.
#pragma once

#include <cstdint>

#include "planner/planner.hpp"

namespace pincer::test {

struct Blemishes {
  std::int64_t steps = 0;
  std::int64_t turns = 0;
  std::int64_t reversals = 0;  ///< Turns of more than a right angle.
  /// Pauses between two steps that are more than a unit of time longer than the pause before or after.
  std::int64_t halts = 0;
  std::int64_t stepsBeforeCue = 0;  ///< Toward a stop, before the moment that its rule waits for has ended.
  std::int64_t stepsByWalls = 0;

  Blemishes& operator+=(const Blemishes& other);
};

/// Of the planned units. Turns and pauses at the stops where a unit meets a rule do not count.
Blemishes blemishesOf(const Scenario& scenario, const Answer& answer);

/// The fewest steps between those stops and on to each unit's last cell, with no door, rule or unit in the
/// way, and the fewest turns in so many steps. Steps before a cue are those that the deadline leaves no time
/// for. The other counts are 0.
Blemishes leastBlemishesOf(const Scenario& scenario, const Answer& answer);

/// The longest time in ticks that it stands before its last step.
int longestPause(const Path& path);

}  // namespace pincer::test
