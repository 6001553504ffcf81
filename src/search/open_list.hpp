#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace pincer::search {

/// A priority queue that gives the least entry first. The best one stays out of the heap, because on a grid
/// it is mostly a successor of the last, and would only sift all the way up and down again.
template <typename Entry>
class OpenList {
 public:
  [[nodiscard]] bool empty() const { return !hasFront_ && heap_.empty(); }
  [[nodiscard]] std::int64_t size() const { return std::ssize(heap_) + (hasFront_ ? 1 : 0); }
  [[nodiscard]] std::int64_t bytes() const { return std::ssize(heap_) * std::int64_t{sizeof(Entry)}; }

  void clear() {
    heap_.clear();
    hasFront_ = false;
  }

  void push(Entry entry) {
    if (hasFront_ ? entry < front_ : heap_.empty() || entry < heap_.front()) {
      std::swap(entry, front_);
      if (!std::exchange(hasFront_, true)) return;
    }
    heap_.emplace_back();
    siftUp(heap_.size() - 1, entry);
  }

  Entry pop() {
    if (std::exchange(hasFront_, false)) return front_;
    const Entry best = heap_.front();
    const std::size_t last = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(heap_[child + 1] < heap_[child]);
      heap_[hole] = heap_[child];
      hole = child;
    }
    if (hole != last) siftUp(hole, heap_[last]);
    heap_.pop_back();
    return best;
  }

  /// Replaces each entry with `update(entry)`, for a search whose heuristic has changed.
  template <typename Update>
  void rekey(const Update& update) {
    if (std::exchange(hasFront_, false)) heap_.push_back(front_);
    for (Entry& entry : heap_) entry = update(entry);
    std::ranges::make_heap(heap_, [](const Entry& a, const Entry& b) { return b < a; });
  }

 private:
  void siftUp(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = entry;
  }

  std::vector<Entry> heap_;
  Entry front_{};
  bool hasFront_ = false;
};

}  // namespace pincer::search
