#include "formats/crowd_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/import.hpp"

namespace pincer {

std::string crowdText(const Map& map, std::span<const Trip> trips, std::string_view fileName) {
  std::string units;
  std::string rules;
  for (std::size_t index = 0; index < trips.size(); ++index) {
    const auto [start, goal] = trips[index];
    units += fmt::format("unit a{} {},{}\n", index, start.x, start.y);
    rules += fmt::format("a{}: reach {},{} time end\n", index, goal.x, goal.y);
  }
  return scenarioAround(map, fileName) + units + rules;
}

std::optional<std::string> misfitOf(const Map& map, Trip trip) {
  for (const auto& [what, cell] : {std::pair("start", trip.start), std::pair("goal", trip.goal)}) {
    if (map.walkable(cell)) continue;
    const std::string where =
        map.contains(cell) ? "on a wall"
                           : fmt::format("off the map, which is {} wide and {} high", map.width, map.height);
    return fmt::format("The {} {},{} is {}.", what, cell.x, cell.y, where);
  }
  return std::nullopt;
}

bool fitSwapped(const Map& map, std::span<const Trip> trips) {
  return std::ranges::all_of(trips, [&](Trip trip) {
    return map.walkable(swapped(trip.start)) && map.walkable(swapped(trip.goal));
  });
}

}  // namespace pincer
