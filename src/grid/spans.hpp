#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "grid/cell_set.hpp"

namespace pincer {

/// Adds a cell that comes after all those in the spans, reading row by row.
inline void extend(std::vector<Span>& spans, Cell cell) {
  if (spans.empty() || spans.back().y != cell.y || spans.back().last != cell.x - 1) {
    spans.push_back({cell.y, cell.x, cell.x});
  }
  spans.back().last = cell.x;
}

/// Top to bottom. The cells may come in any order, and more than once.
inline std::vector<Span> spansOf(std::vector<Cell> cells) {
  std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  std::vector<Span> spans;
  for (const Cell cell : cells) extend(spans, cell);
  return spans;
}

inline std::vector<Cell> cellsOf(std::span<const Span> spans) {
  std::vector<Cell> cells;
  for (const Span& span : spans) {
    for (int x = span.first; x <= span.last; ++x) cells.push_back({x, span.y});
  }
  return cells;
}

inline int sizeOf(std::span<const Span> spans) {
  int cells = 0;
  for (const Span& span : spans) cells += span.last - span.first + 1;
  return cells;
}

/// The first of the cells with the lowest `rank(cell)`. There is at least one span.
template <typename Rank>
Cell bestCellOf(std::span<const Span> spans, const Rank& rank) {
  Cell best{spans[0].first, spans[0].y};
  auto lowest = rank(best);
  for (const Span& span : spans) {
    for (Cell cell{span.first, span.y}; cell.x <= span.last; ++cell.x) {
      if (const auto own = rank(cell); own < lowest) {
        lowest = own;
        best = cell;
      }
    }
  }
  return best;
}

/// Top to bottom.
inline std::vector<Span> spansOf(const Layout& layout, const Word* set) {
  const Box box = layout.bounds(set);
  std::vector<Span> spans;
  for (int y = box.low.y; y <= box.high.y; ++y) {
    for (int x = box.low.x; x <= box.high.x; ++x) {
      if (layout.has(set, {x, y})) extend(spans, {x, y});
    }
  }
  return spans;
}

}  // namespace pincer
