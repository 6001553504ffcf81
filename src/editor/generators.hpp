#pragma once

#include <cstdint>

#include "grid/map.hpp"

namespace pincer::editor {

enum class Terrain : std::uint8_t { Empty, Rooms, Maze, Caves, Forest };

/// The same arguments give the same map on every machine. Each side is from 1 to 4,096 cells.
/// At least one cell is walkable, and straight steps lead from every walkable cell to every other.
Map generateMap(Terrain terrain, int width, int height, std::uint64_t seed);

}  // namespace pincer::editor
