// For each target, the way there from every cell: a breadth-first search backward, a tile at a time, which
// goes only as far as it is asked to. It keeps a bit for each direction that leads closer, and no distances.
//
// This is DistanceField's special case for a map that does not change and steps that all count alike. The
// benchmark of distance fields in docs/live-benchmarks.md shows what it saves.
#pragma once

#include <span>
#include <vector>

#include "base/budget.hpp"
#include "grid/tile_wave.hpp"

namespace pincer {

/// Cells to get to.
struct Target {
  int mask = 0;            ///< The index of the cells that the way may use.
  Vertex only = kNowhere;  ///< If it is one cell.
  TileSet cells;           ///< Otherwise.
  int users = 0;

  [[nodiscard]] bool contains(Vertex vertex) const {
    return only != kNowhere ? vertex == only : has(cells, vertex);
  }
};

class TileFields {
 public:
  /// The ways go around `obstacles`, which may be empty, wherever they can.
  TileFields(const Tiles& tiles, std::span<const TileSet> masks, std::span<const Target> targets,
             Budget& budget, TileSet obstacles = {});

  /// The steps that lead closer. There are none on the target, or where it is out of reach.
  Directions downhill(int target, Vertex vertex) {
    const Directions known = lookUp(fields_[target], vertex);
    if (known != 0 || targets_[target].contains(vertex)) return known;
    search(target, vertex);
    return lookUp(fields_[target], vertex);
  }

  /// In steps, or kNever.
  int distance(int target, Vertex vertex);
  /// No cell of the tile is fewer steps away. The target must have been asked about.
  [[nodiscard]] int nearest(int target, int tile) const { return fields_[target].tiles[tile].nearest; }

  /// Makes this the only step that counts as leading closer. Distances then count along such steps.
  void steer(int target, Vertex vertex, int direction);

 private:
  struct Entry {
    int planes = 0;  ///< Where the tile's are. Those at 0 are empty.
    int nearest = kNever;
  };

  struct Field {
    std::vector<Entry> tiles;
    std::vector<Bits> planes;  ///< One for each direction, for each tile that was reached.
    Vertex asked = kNowhere;
    int askedDistance = kNever;
    int margin = 0;  ///< How many steps the search went beyond that cell.
    bool complete = false;
  };

  [[nodiscard]] Directions lookUp(const Field& field, Vertex vertex) const {
    if (field.tiles.empty()) return 0;
    const Bits* planes = &field.planes[field.tiles[tileOf(vertex)].planes];
    const auto four = [&](int first) {
      std::uint64_t rows = 0;
      for (int plane = 0; plane < 4; ++plane) {
        rows |= std::uint64_t{planes[first + plane][vertex >> 4 & 15]} << 16 * plane;
      }
      // The product moves the four bits next to each other.
      return (rows >> (vertex & 15) & 0x0001'0001'0001'0001) * 0x1000'2000'4000'8000 >> 60;
    };
    return static_cast<Directions>(directions_ == kStraightSteps ? four(0) : four(0) | four(4) << 4);
  }

  void search(int target, Vertex vertex);
  void fill(const Target& target, Field& field, bool aroundObstacles);
  void seed(const Target& target, Field& field);
  template <int Count>
  void spread(Field& field, bool mayGetThere);

  const Tiles& tiles_;
  std::span<const TileSet> masks_;
  std::span<const Target> targets_;
  Budget& budget_;
  int directions_;
  TileSet obstacles_;
  std::vector<Field> fields_;
  std::int64_t words_ = 0;

  TileWave wave_;
  std::vector<Bits> planes_;
  int planesUsed_ = 0;
};

}  // namespace pincer
