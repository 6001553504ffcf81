#include "grid/tiles.hpp"

#include <algorithm>

namespace pincer {
namespace {

/// The cells from which the step leaves a tile; for a diagonal one, by its corner.
Bits rimToward(Cell step) {
  const std::uint16_t columns = step.x > 0 ? 0x8000 : step.x < 0 ? 1 : 0xffff;
  Bits rim{};
  if (step.y == 0) return rim + columns;
  rim[step.y > 0 ? 15 : 0] = columns;
  return rim;
}

}  // namespace

template <typename WordAt>
Bits Tiles::gather(Cell corner, const WordAt& wordAt) const {
  Bits bits{};
  for (int row = 0; row < std::min(16, layout_.height - corner.y); ++row) {
    bits[row] = static_cast<std::uint16_t>(wordAt(Cell{corner.x, corner.y + row}) >> (corner.x & 63));
  }
  return bits;
}

Tiles::Tiles(const MovementClass& movement)
    : layout_(movement.layout()),
      directions_(movement.directions()),
      across_((layout_.width + 15) / 16),
      corners_(1),
      passable_(1) {
  for (int y = 0; y < layout_.height; y += 16) {
    for (int x = 0; x < layout_.width; x += 16) {
      const Bits floor =
          gather({x, y}, [&](Cell cell) { return movement.passable()[layout_.indexOf(cell)]; });
      tileAt_.push_back(any(floor) ? count() : 0);
      if (!any(floor)) continue;
      corners_.push_back({x, y});
      passable_.push_back(floor);
    }
  }
  around_.resize(count());
  for (int tile = 1; tile < count(); ++tile) {
    for (int at = 0; at < 9; ++at) {
      const Cell corner = corners_[tile] + Cell{16 * (at % 3 - 1), 16 * (at / 3 - 1)};
      around_[tile][at] = layout_.contains(corner) ? tileOf(vertexOf(corner)) : 0;
    }
  }
  diagonals_.resize(count() * kStraightSteps);
  for (int direction = kStraightSteps; direction < directions_; ++direction) {
    const TileSet legal = cut(movement.arrivals(opposite(direction)));
    for (int tile = 1; tile < count(); ++tile) {
      diagonals_[(tile - 1) * kStraightSteps + direction] = legal[tile];
    }
  }
  gates_.resize(count() * directions_);
  exits_.resize(vertices());
  for (int tile = 1; tile < count(); ++tile) findExits(tile);
}

void Tiles::findExits(int tile) {
  const std::array<Bits, 8> open = leadingInto<8>(passable_.data(), tile);
  std::array<Bits, 16> byColumn{};
  for (int direction = 0; direction < directions_; ++direction) {
    const Bits leaving = open[direction] & passable_[tile];
    gates_[tile * directions_ + direction] = leaving & rimToward(kSteps[direction]);
    for (int column = 0; column < 16; ++column) byColumn[column] |= (leaving >> column & 1) << direction;
  }
  for (int at = 0; at < kVerticesPerTile; ++at) {
    exits_[tile * kVerticesPerTile + at] = static_cast<Directions>(byColumn[at & 15][at >> 4]);
  }
}

Bits Tiles::cut(SetView view, int tile) const {
  return gather(corners_[tile], [&](Cell cell) { return view.word(cell.x >> 6, cell.y); }) & passable_[tile];
}

TileSet Tiles::cut(const Word* set) const {
  TileSet tiles(count());
  for (int tile = 1; tile < count(); ++tile) {
    tiles[tile] = gather(corners_[tile], [&](Cell cell) { return set[layout_.indexOf(cell)]; });
  }
  return tiles;
}

TileSet Tiles::cut(std::span<const Span> spans) const {
  TileSet tiles(count());
  for (const Span& span : spans) {
    for (int x = span.first; x <= span.last; x = (x | 15) + 1) {
      const int tile = tileOf(vertexOf({x, span.y}));
      const int run = 0xffff << (x & 15) & 0xffff >> (15 - (std::min(span.last, x | 15) & 15));
      tiles[tile][span.y & 15] |= run & passable_[tile][span.y & 15];
    }
  }
  return tiles;
}

std::vector<TileSet> Tiles::slowGround(const MovementClass& movement) const {
  std::vector<TileSet> sets;
  for (int beats = 1; beats < movement.slowest(); ++beats) sets.push_back(cut(movement.slowerThan(beats)));
  return sets;
}

}  // namespace pincer
