#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "search/terrain.hpp"

namespace pincer::search {

/// Spots by key, then by tie, then by number. The best one stays out of the heap, because on a grid it is
/// mostly a successor of the last, and would only sift all the way up and down again.
class OpenList {
 public:
  [[nodiscard]] bool empty() const { return !hasFront_ && heap_.empty(); }
  [[nodiscard]] std::int64_t bytes() const { return std::ssize(heap_) * std::int64_t{sizeof(Entry)}; }

  void clear() {
    heap_.clear();
    hasFront_ = false;
  }

  void push(std::int64_t key, std::uint32_t tie, Spot spot) {
    Entry entry{key, std::uint64_t{tie} << 32 | static_cast<std::uint32_t>(spot)};
    if (hasFront_ ? before(entry, front_) : heap_.empty() || before(entry, heap_.front())) {
      std::swap(entry, front_);
      if (!std::exchange(hasFront_, true)) return;
    }
    heap_.emplace_back();
    siftUp(heap_.size() - 1, entry);
  }

  Spot pop() {
    if (std::exchange(hasFront_, false)) return spotOf(front_);
    const Spot best = spotOf(heap_.front());
    const std::size_t last = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(before(heap_[child + 1], heap_[child]));
      heap_[hole] = heap_[child];
      hole = child;
    }
    if (hole != last) siftUp(hole, heap_[last]);
    heap_.pop_back();
    return best;
  }

 private:
  struct Entry {
    std::int64_t key = 0;
    std::uint64_t rest = 0;
  };

  /// Without a branch, which could not be predicted.
  static bool before(const Entry& a, const Entry& b) {
    return a.key < b.key + static_cast<int>(a.rest < b.rest);
  }
  static Spot spotOf(const Entry& entry) { return static_cast<Spot>(entry.rest & 0xffff'ffffU); }

  void siftUp(std::size_t hole, Entry entry) {
    for (; hole > 0 && before(entry, heap_[(hole - 1) / 2]); hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = entry;
  }

  std::vector<Entry> heap_;
  Entry front_;
  bool hasFront_ = false;
};

}  // namespace pincer::search
