#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace pincer {

/// Column and row, with 0,0 at the top left. Also an offset between two cells.
struct Cell {
  int x = 0;
  int y = 0;

  auto operator<=>(const Cell&) const = default;
  Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
  Cell operator-(Cell other) const { return {x - other.x, y - other.y}; }
};

/// A rectangle of cells, edges included.
struct Box {
  Cell low{0, 0};
  Cell high{-1, -1};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] bool single() const { return low == high; }

  bool operator==(const Box&) const = default;
};

/// The cells of row `y` from column `first` to `last`.
struct Span {
  int y = 0;
  int first = 0;
  int last = 0;

  bool operator==(const Span&) const = default;
};

/// The spans run from top to bottom.
inline bool covers(std::span<const Span> spans, Cell cell) {
  return std::ranges::any_of(std::ranges::equal_range(spans, cell.y, {}, &Span::y),
                             [&](const Span& span) { return span.first <= cell.x && cell.x <= span.last; });
}

struct Map {
  static constexpr std::uint8_t kWall = 0;
  static constexpr std::uint8_t kFloor = 1;

  int width = 0;
  int height = 0;
  /// Row by row: kWall, kFloor, or 2 to 9 for slow ground.
  std::vector<std::uint8_t> ground;

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
  }
  [[nodiscard]] int at(Cell cell) const { return ground[cell.y * width + cell.x]; }
  [[nodiscard]] bool walkable(Cell cell) const { return contains(cell) && at(cell) != kWall; }

  bool operator==(const Map&) const = default;
};

}  // namespace pincer
