// Classic multi-agent instances as scenarios: every unit has a start and a goal, and nothing else is asked.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "grid/map.hpp"

namespace pincer {

struct Trip {
  Cell start;
  Cell goal;

  bool operator==(const Trip&) const = default;
};

/// The text of a scenario named after the file, with the units a0, a1 and so on, and for each of them a
/// `reach GOAL time end`. The trips must fit the map, and have different starts.
std::string crowdText(const Map& map, std::span<const Trip> trips, std::string_view fileName);

/// Says so if the start or the goal is off the map or on a wall: "The goal 3,4 is on a wall."
std::optional<std::string> misfitOf(const Map& map, Trip trip);

/// Whether every trip would fit the map with x and y exchanged.
bool fitSwapped(const Map& map, std::span<const Trip> trips);

inline Cell swapped(Cell cell) {
  return {cell.y, cell.x};
}

}  // namespace pincer
