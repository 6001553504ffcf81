#include "grid/cell_set.hpp"

#include <algorithm>

namespace pincer {

void Layout::add(Word* set, Span span) const {
  const int first = std::max(span.first, 0);
  const int last = std::min(span.last, width - 1);
  for (int x = first; x <= last; x = (x | 63) + 1) {
    set[indexOf({x, span.y})] |= ~Word{0} << (x & 63) & ~Word{0} >> (63 - (std::min(last, x | 63) & 63));
  }
}

Box Layout::bounds(const Word* set) const {
  Box box{{width, height}, {-1, -1}};
  for (int strip = 0; strip < strips; ++strip, set += stride) {
    Words seen{};
    int top = height;
    int bottom = 0;
    for (int y = 0; y < height; y += kWordsPerVector) {
      const Words rows = load(set + y);
      seen |= rows;
      const bool used = anyBit(rows);
      top = std::min(top, used ? y : height);
      bottom = used ? y + kWordsPerVector - 1 : bottom;
    }
    const Word columns = seen[0] | seen[1] | seen[2] | seen[3];
    if (columns == 0) continue;
    while (set[top] == 0) ++top;
    while (set[bottom] == 0) --bottom;
    box.low = {std::min(box.low.x, strip * 64 + std::countr_zero(columns)), std::min(box.low.y, top)};
    box.high = {strip * 64 + 63 - std::countl_zero(columns), std::max(box.high.y, bottom)};
  }
  return box;
}

Cell Layout::firstOf(const Word* set) const {
  Cell cell = bounds(set).low;
  while (!has(set, cell)) ++cell.x;
  return cell;
}

int Layout::count(const Word* set) const {
  int cells = 0;
  for (int index = 0; index < words; ++index) cells += std::popcount(set[index]);
  return cells;
}

}  // namespace pincer
