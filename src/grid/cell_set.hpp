// Sets of cells, one bit each. The map is cut into strips 64 columns wide, and a strip's rows are
// consecutive words. A step north or south is then an offset of one word, and east or west a shift.
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <vector>

#include "grid/map.hpp"
#include "grid/simd.hpp"

namespace pincer {

/// A map-sized window onto a larger bitmap. Outside the map it holds noise, so it is only ever intersected.
struct SetView {
  const Word* base = nullptr;
  std::ptrdiff_t stride = 0;
  int shift = 0;

  [[nodiscard]] Word word(int strip, int y) const {
    const Word* at = base + strip * stride + y;
    return straddle(at[0], at[stride], shift);
  }
  [[nodiscard]] Words words(int strip, int y) const {
    const Word* at = base + strip * stride + y;
    return straddle(load(at), load(at + stride), shift);
  }
  [[nodiscard]] bool has(Cell cell) const { return (word(cell.x >> 6, cell.y) >> (cell.x & 63) & 1) != 0; }
};

/// Where each cell's bit lies, and the operations on whole sets. A set is `words` words.
struct Layout {
  Layout(int mapWidth, int mapHeight)
      : width(mapWidth),
        height(mapHeight),
        strips((mapWidth + 63) / 64),
        stride((mapHeight / kWordsPerVector + 1) * kWordsPerVector),
        words(strips * stride) {}

  int width;
  int height;
  int strips;
  int stride;  ///< Words in a strip. At least the last is empty, which keeps strips and sets apart.
  int words;

  [[nodiscard]] int indexOf(Cell cell) const { return (cell.x >> 6) * stride + cell.y; }
  static Word bitOf(Cell cell) { return Word{1} << (cell.x & 63); }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
  }
  [[nodiscard]] Box whole() const { return {{0, 0}, {width - 1, height - 1}}; }

  [[nodiscard]] bool has(const Word* set, Cell cell) const { return (set[indexOf(cell)] & bitOf(cell)) != 0; }
  void add(Word* set, Cell cell) const { set[indexOf(cell)] |= bitOf(cell); }
  void remove(Word* set, Cell cell) const { set[indexOf(cell)] &= ~bitOf(cell); }
  /// The span may stick out of the map on either side.
  void add(Word* set, Span span) const;

  /// Sets each vector of `out` to `compute(index)`, and returns whether any bit is set.
  template <typename Compute>
  bool assign(Word* out, const Compute& compute) const {
    Words found{};
    for (int index = 0, end = words; index < end; index += kWordsPerVector) {
      const Words result = compute(index);
      store(out + index, result);
      found |= result;
    }
    return anyBit(found);
  }

  /// Calls `visit(index, strip, y)` for each vector that overlaps the box.
  template <typename Visit>
  void forVectors(Box box, const Visit& visit) const {
    for (int strip = box.low.x >> 6, rows = stride; strip <= box.high.x >> 6; ++strip) {
      for (int y = box.low.y & -kWordsPerVector; y <= box.high.y; y += kWordsPerVector) {
        visit(strip * rows + y, strip, y);
      }
    }
  }

  void clear(Word* set) const {
    assign(set, [](int) { return Words{}; });
  }
  bool copy(Word* out, const Word* set) const {
    return assign(out, [=](int index) { return load(set + index); });
  }
  bool intersect(Word* out, const Word* a, const Word* b) const {
    return assign(out, [=](int index) { return load(a + index) & load(b + index); });
  }
  bool unite(Word* out, const Word* a, const Word* b) const {
    return assign(out, [=](int index) { return load(a + index) | load(b + index); });
  }
  bool subtract(Word* out, const Word* set, const Word* removed) const {
    return assign(out, [=](int index) { return load(set + index) & ~load(removed + index); });
  }
  bool intersect(Word* out, const Word* set, SetView view) const {
    Words found{};
    forVectors(whole(), [&](int index, int strip, int y) {
      const Words result = load(set + index) & view.words(strip, y);
      store(out + index, result);
      found |= result;
    });
    if (height % kWordsPerVector == 0) {
      for (int end = stride; end <= words; end += stride) store(out + end - kWordsPerVector, Words{});
    }
    return anyBit(found);
  }
  [[nodiscard]] bool subset(const Word* part, const Word* all) const {
    Words outside{};
    for (int index = 0; index < words; index += kWordsPerVector) {
      outside |= load(part + index) & ~load(all + index);
    }
    return !anyBit(outside);
  }

  [[nodiscard]] bool empty(const Word* set) const {
    Words found{};
    for (int index = 0; index < words; index += kWordsPerVector) found |= load(set + index);
    return !anyBit(found);
  }

  template <typename Visit>
  void forCells(const Word* set, const Visit& visit) const {
    for (int strip = 0; strip < strips; ++strip) {
      for (int y = 0; y < height; ++y) {
        for (Word row = set[strip * stride + y]; row != 0; row &= row - 1) {
          visit(Cell{64 * strip + std::countr_zero(row), y});
        }
      }
    }
  }

  [[nodiscard]] Box bounds(const Word* set) const;
  /// Reading row by row. The set is not empty.
  [[nodiscard]] Cell firstOf(const Word* set) const;
  [[nodiscard]] int count(const Word* set) const;
};

/// Sets that lie one after the other, with the margins that reading a neighbouring row needs.
class CellSets {
 public:
  CellSets() = default;
  CellSets(const Layout& layout, int count) { ensure(layout, count); }

  /// Makes room for at least `count` sets. New ones are empty; old ones keep their cells.
  void ensure(const Layout& layout, int count) {
    size_ = layout.words;
    const auto needed = static_cast<std::size_t>(count * size_ + 2 * kMargin);
    if (words_.size() < needed) words_.resize(needed);
  }

  /// Lets ensure() grow to that many without moving them.
  void reserve(const Layout& layout, int count) {
    words_.reserve(static_cast<std::size_t>(count) * layout.words + 2 * kMargin);
  }

  Word* operator[](int index) { return words_.data() + kMargin + index * size_; }
  const Word* operator[](int index) const { return words_.data() + kMargin + index * size_; }

 private:
  static constexpr std::ptrdiff_t kMargin = kWordsPerVector;

  std::vector<Word> words_;
  std::ptrdiff_t size_ = 0;
};

}  // namespace pincer
