#pragma once

#include <span>
#include <string>

#include "grid/map.hpp"

namespace pincer::svg {

/// Path data, in cells, for the loops around some spans, which are in reading order and do not touch in a
/// row. Corners that stick out are rounded where they are the top left of a cell in `roundIn`.
std::string outlineOf(std::span<const Span> spans, Box roundIn);

}  // namespace pincer::svg
