#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "grid/cell_set.hpp"

namespace pincer::proofs {

/// A hash map from a few numbers to a set of cells. Its rows keep the order in which they were added.
class StateTable {
 public:
  StateTable(const Layout& layout, int keyLength) : layout_(layout), keyLength_(keyLength) {}

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] std::int64_t words() const { return std::ssize(slots_) * (layout_.words + keyLength_) / 2; }
  [[nodiscard]] std::span<const int> keyOf(int row) const {
    return std::span(keys_).subspan(static_cast<std::size_t>(row) * keyLength_, keyLength_);
  }
  Word* cellsOf(int row) { return sets_[row]; }

  /// The key's set, which is empty at first. It lasts until the next call.
  Word* operator[](std::span<const int> key) {
    if (2 * rows_ >= std::ssize(slots_)) grow();
    int& row = slots_[slotOf(key)];
    if (row >= 0) return sets_[row];
    requireRoom(kTablesAtOnce * (rows_ + 1) * (layout_.words + keyLength_));
    keys_.insert(keys_.end(), key.begin(), key.end());
    sets_.ensure(layout_, rows_ + 1);
    layout_.clear(sets_[rows_]);
    return sets_[row = rows_++];
  }

  void clear() {
    // Last in, first out leaves every earlier key where its search finds it.
    while (rows_ > 0) slots_[slotOf(keyOf(--rows_))] = -1;
    keys_.clear();
  }

 private:
  /// A sweep has three, and a vector doubles as it grows.
  static constexpr std::int64_t kTablesAtOnce = 8;

  [[nodiscard]] std::size_t slotOf(std::span<const int> key) const {
    std::uint64_t hash = 0;
    for (const int number : key) {
      hash = (hash ^ hash >> 29 ^ static_cast<unsigned>(number)) * 0x9e3779b97f4a7c15;
    }
    auto slot = static_cast<std::size_t>(hash >> 32);
    for (;; ++slot) {
      slot &= slots_.size() - 1;
      if (slots_[slot] < 0 || std::ranges::equal(keyOf(slots_[slot]), key)) return slot;
    }
  }

  void grow() {
    slots_.assign(std::max<std::size_t>(16, 2 * slots_.size()), -1);
    for (int row = 0; row < rows_; ++row) slots_[slotOf(keyOf(row))] = row;
  }

  Layout layout_;
  int keyLength_;
  int rows_ = 0;
  std::vector<int> keys_;
  std::vector<int> slots_;
  CellSets sets_;
};

}  // namespace pincer::proofs
