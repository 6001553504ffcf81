// The encodings of a chunk's tiles. Everything here throws ImportError.
#pragma once

#include <cstdint>
#include <string_view>

#include "formats/tiled/tiled_map.hpp"

namespace pincer::tiled {

/// Appends the next cell, given its global tile id.
void addTile(Chunk& chunk, std::uint32_t id);
void addTile(Chunk& chunk, std::string_view digits);

void addCsvTiles(Chunk& chunk, std::string_view text);
/// `compression` is empty, "zlib" or "gzip".
void addBase64Tiles(Chunk& chunk, std::string_view text, std::string_view compression);

void requireAllTiles(const Chunk& chunk);

}  // namespace pincer::tiled
