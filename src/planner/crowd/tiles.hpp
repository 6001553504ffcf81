// The map cut into tiles of 16 by 16 cells. A tile's cells are the bits of one vector, so a wave takes one
// step in a few instructions for each tile that it touches, however large the map is.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "grid/moves.hpp"

namespace pincer::crowd {

/// A lane for each row of a tile.
using Bits = std::uint16_t __attribute__((vector_size(32)));
/// A set of cells, by tile. Tile 0 stands for all that have no floor, and stays empty.
using TileSet = std::vector<Bits>;

/// A cell's tile, row and column, in that order of significance.
using Spot = int;
inline constexpr Spot kNowhere = 0;
inline constexpr int kSpotsPerTile = 256;

/// One bit for each direction of kSteps.
using Directions = std::uint8_t;
/// Stands for a direction where there is no step.
inline constexpr int kStay = 8;

inline int tileOf(Spot spot) {
  return spot >> 8;
}
inline int opposite(int direction) {
  return direction ^ (direction < kStraightSteps ? 1 : 3);
}
inline bool includes(Directions directions, int direction) {
  return (directions >> direction & 1) != 0;
}

inline bool any(const Bits& bits) {
  return anyBit(reinterpret_cast<Words>(bits));
}
inline bool has(const Bits& bits, Spot spot) {
  return (bits[spot >> 4 & 15] >> (spot & 15) & 1) != 0;
}
inline bool has(const TileSet& set, Spot spot) {
  return has(set[tileOf(spot)], spot);
}
inline void add(Bits& bits, Spot spot) {
  bits[spot >> 4 & 15] |= 1 << (spot & 15);
}
inline void flip(Bits& bits, Spot spot) {
  bits[spot >> 4 & 15] ^= 1 << (spot & 15);
}

template <typename Visit>
void forSpots(const Bits& bits, int tile, const Visit& visit) {
  for (int row = 0; row < 16; ++row) {
    for (unsigned rest = bits[row]; rest != 0; rest &= rest - 1) {
      visit(tile << 8 | row << 4 | std::countr_zero(rest));
    }
  }
}

template <typename Visit>
void forDirections(Directions directions, const Visit& visit) {
  for (unsigned rest = directions; rest != 0; rest &= rest - 1) visit(std::countr_zero(rest));
}

class Tiles {
 public:
  explicit Tiles(const Moves& moves);

  [[nodiscard]] int count() const { return static_cast<int>(corners_.size()); }
  [[nodiscard]] int spots() const { return count() * kSpotsPerTile; }
  [[nodiscard]] int directions() const { return directions_; }
  [[nodiscard]] const TileSet& floor() const { return floor_; }

  /// The cell must be on the map. It is in tile 0 if there is no floor near it.
  [[nodiscard]] Spot spotOf(Cell cell) const {
    return tileAt_[(cell.y >> 4) * across_ + (cell.x >> 4)] << 8 | (cell.y & 15) << 4 | (cell.x & 15);
  }
  [[nodiscard]] Cell cellOf(Spot spot) const {
    return corners_[tileOf(spot)] + Cell{spot & 15, spot >> 4 & 15};
  }

  [[nodiscard]] Spot step(Spot spot, int direction) const {
    const int x = (spot & 15) + kSteps[direction].x;
    const int y = (spot >> 4 & 15) + kSteps[direction].y;
    return around_[tileOf(spot)][4 + 3 * (y >> 4) + (x >> 4)] << 8 | (y & 15) << 4 | (x & 15);
  }
  /// The steps that no wall or corner is in the way of.
  [[nodiscard]] Directions exits(Spot spot) const { return exits_[spot]; }

  [[nodiscard]] int beside(int tile, int direction) const {
    return around_[tile][4 + 3 * kSteps[direction].y + kSteps[direction].x];
  }
  /// The tile's cells from which a step in that direction leads into the tile beside it.
  [[nodiscard]] const Bits& gate(int tile, int direction) const {
    return gates_[tile * directions_ + direction];
  }

  /// For each of the first `Count` directions, the cells of the tile from which that step leads into `set`.
  template <int Count>
  [[nodiscard, gnu::always_inline]] std::array<Bits, Count> leadingInto(const Bits* set, int tile) const {
    const std::array<int, 9>& near = around_[tile];
    const auto east = [&](int at) -> Bits { return set[near[at]] >> 1 | set[near[at + 1]] << 15; };
    const auto west = [&](int at) -> Bits { return set[near[at]] << 1 | set[near[at - 1]] >> 15; };
    std::array<Bits, Count> from{east(4), west(4), south(set[tile], set[near[7]]),
                                 north(set[near[1]], set[tile])};
    if constexpr (Count > kStraightSteps) {
      const Bits* legal = &diagonals_[tile * kStraightSteps];
      from[4] = south(from[0], east(7)) & legal[0];
      from[5] = south(from[1], west(7)) & legal[1];
      from[6] = north(east(1), from[0]) & legal[2];
      from[7] = north(west(1), from[1]) & legal[3];
    }
    return from;
  }

  /// The tile's part of one of the tactical planner's sets.
  [[nodiscard]] Bits cut(View view, int tile) const;
  [[nodiscard]] TileSet cut(const Word* set) const;

 private:
  static Bits south(const Bits& own, const Bits& below) {
    return __builtin_shufflevector(own, below, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
  }
  static Bits north(const Bits& above, const Bits& own) {
    return __builtin_shufflevector(above, own, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29,
                                   30);
  }

  template <typename WordAt>
  [[nodiscard]] Bits gather(Cell corner, const WordAt& wordAt) const;
  void findExits(int tile);

  const Layout& layout_;
  int directions_;
  int across_;
  std::vector<int> tileAt_;
  std::vector<Cell> corners_;
  std::vector<std::array<int, 9>> around_;  ///< Three rows of three tiles, with its own in the middle.
  TileSet floor_;
  std::vector<Bits> diagonals_;  ///< By tile and diagonal: the cells that no corner keeps from that step.
  std::vector<Bits> gates_;
  std::vector<Directions> exits_;
};

}  // namespace pincer::crowd
