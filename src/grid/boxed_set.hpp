#pragma once

#include <bit>
#include <vector>

#include "grid/cell_set.hpp"

namespace pincer {

/// A bit set that takes room only for a box of the map. Its words line up with those of a Layout.
class BoxedSet {
 public:
  BoxedSet() = default;
  /// It starts without cells.
  explicit BoxedSet(Box box)
      : box_(box),
        rows_(box.high.y - box.low.y + 1),
        words_(box.empty() ? 0
                           : static_cast<std::size_t>(rows_) * ((box.high.x >> 6) - (box.low.x >> 6) + 1)) {}

  [[nodiscard]] Box box() const { return box_; }
  [[nodiscard]] int words() const { return static_cast<int>(words_.size()); }
  [[nodiscard]] bool has(Cell cell) const {
    return box_.contains(cell) && (rowsOf(cell.x >> 6)[cell.y - box_.low.y] & Layout::bitOf(cell)) != 0;
  }
  /// The cell lies in the box.
  void add(Cell cell) { rowsOf(cell.x >> 6)[cell.y - box_.low.y] |= Layout::bitOf(cell); }
  void remove(Cell cell) { rowsOf(cell.x >> 6)[cell.y - box_.low.y] &= ~Layout::bitOf(cell); }

  /// The words of a strip that the box overlaps, from the top of the box.
  [[nodiscard]] const Word* rowsOf(int strip) const {
    return words_.data() + (strip - (box_.low.x >> 6)) * rows_;
  }
  Word* rowsOf(int strip) { return words_.data() + (strip - (box_.low.x >> 6)) * rows_; }

  /// Calls `visit(strip, y, word)` for each of its words that overlaps `within`.
  template <typename Visit>
  void forWords(Box within, const Visit& visit) const {
    const Box both = overlapOf(box_, within);
    for (int strip = both.low.x >> 6; strip <= both.high.x >> 6; ++strip) {
      const Word* rows = rowsOf(strip);
      for (int y = both.low.y; y <= both.high.y; ++y) visit(strip, y, rows[y - box_.low.y]);
    }
  }

  /// Each cell may be removed as it is visited.
  template <typename Visit>
  void forCells(const Visit& visit) const {
    forWords(box_, [&](int strip, int y, Word row) {
      for (; row != 0; row &= row - 1) visit(Cell{64 * strip + std::countr_zero(row), y});
    });
  }

  /// Adds the other's cells, which lie in this box.
  void unite(const BoxedSet& other) {
    other.forWords(box_, [&](int strip, int y, Word row) { rowsOf(strip)[y - box_.low.y] |= row; });
  }

 private:
  Box box_;
  std::ptrdiff_t rows_ = 0;
  std::vector<Word> words_;
};

}  // namespace pincer
