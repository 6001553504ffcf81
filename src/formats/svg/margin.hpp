// What stands around the map: its title, the numbers of its rows and columns, and a key.
#pragma once

#include <string_view>
#include <vector>

#include "formats/shading.hpp"
#include "formats/svg/walks.hpp"

namespace pincer::svg {

/// From the map's left edge, so that the title and the key fit beside a narrow one.
inline constexpr double kLeastWidth = 340;
/// Is left free under the map, for the labels of its last row.
inline constexpr double kRoomBelow = 20;

struct Page {
  Point low;
  Point high;
};

/// The key explains only what the picture shows. The doors are sorted. Returns the corners of the whole page.
Page drawMargin(Canvas& canvas, const Scenario& scenario, const std::vector<Walk>& walks,
                std::span<const Cell> shutDoors, std::span<const Shading> overlay, std::string_view caption);

}  // namespace pincer::svg
