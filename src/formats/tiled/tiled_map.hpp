// What Pincer keeps of a map from the Tiled editor: which cells of each tile layer are filled.
// The formats are described at https://doc.mapeditor.org/en/stable/reference/tmx-map-format/
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/import_error.hpp"
#include "grid/map.hpp"

namespace pincer::tiled {

/// A rectangle of a layer. The layer of a finite map is one chunk.
struct Chunk {
  Cell origin;
  int width = 0;
  int height = 0;
  std::vector<bool> filled;  ///< Row by row.

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(width) * height; }
};

struct Layer {
  std::string name;  ///< With its groups, as in "Level/Walls". No two layers have the same.
  std::vector<Chunk> chunks;

  template <typename Visit>
  void forEachTile(const Visit& visit) const {
    for (const Chunk& chunk : chunks) {
      auto filled = chunk.filled.begin();
      for (int y = 0; y < chunk.height; ++y) {
        for (int x = 0; x < chunk.width; ++x) {
          if (*filled++) visit(chunk.origin + Cell{x, y});
        }
      }
    }
  }
};

struct TiledMap {
  Box extent;  ///< Of an infinite map: the box around the tiles of all layers.
  std::vector<Layer> layers;
};

/// Both throw ImportError.
TiledMap readTmj(std::string_view text);
TiledMap readTmx(std::string_view text);

}  // namespace pincer::tiled
