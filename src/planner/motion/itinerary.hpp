// What a plan has decided for some units, apart from their pace: their routes, and the stops on them at which
// they meet their rules.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "planner/motion/draft.hpp"

namespace pincer::motion {

/// A goal, a moment, or the opening of a window for which somebody has to be in place.
struct Event {
  std::vector<int> rules;
  Links links;
  int tick = 0;  ///< In the plan.
  std::optional<int> moment;
  /// The units that have a stop for it, each with the number of that stop.
  std::vector<std::pair<int, int>> parties;
};

struct Stop {
  int index = 0;           ///< Into the route.
  int tick = 0;            ///< In the plan.
  int arrival = 0;         ///< The tick of its step onto that cell.
  std::vector<int> rules;  ///< Those of the event that bind this unit.
};

struct Course {
  Route route;
  std::vector<Stop> stops;

  /// Whether a stop makes it walk.
  [[nodiscard]] bool hasErrands() const { return !stops.empty() && stops.back().index > 0; }
};

struct Itinerary {
  /// The units are placed. With `allMoments`, a moment is an event even if none of them takes part in it.
  Itinerary(Draft& draft, std::span<const int> units, bool allMoments);

  std::map<int, Course> courses;  ///< By unit.
  std::vector<Event> events;      ///< By tick, and each after the moments that it waits for.
};

}  // namespace pincer::motion
