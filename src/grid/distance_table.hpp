#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "grid/steps.hpp"

namespace pincer {

/// A distance, and `TagBits` bits of the caller's own, for each vertex that a search has reached. Entries
/// count from a base that rises with each search, so that nothing needs clearing.
template <int TagBits = 0>
class DistanceTable {
 public:
  using Tags = unsigned;
  static constexpr Tags kAllTags = (1U << TagBits) - 1;

  /// Forgets every vertex.
  void begin(int vertices) {
    base_ = (highest_ | kAllTags) + 1;
    if (entries_.empty() || base_ >= kHighestBase) {
      entries_.assign(vertices, 0);
      base_ = kAllTags + 1;
    }
    highest_ = base_;
  }

  [[nodiscard]] bool reached(Vertex vertex) const { return entries_[vertex] >= base_; }
  /// For a vertex that is reached.
  [[nodiscard]] int at(Vertex vertex) const {
    return static_cast<int>((entries_[vertex] - base_) >> TagBits);
  }
  [[nodiscard]] Tags tags(Vertex vertex) const { return entries_[vertex] & kAllTags; }
  [[nodiscard]] std::int64_t bytes() const { return std::ssize(entries_) * std::int64_t{sizeof(base_)}; }

  /// The distance is below 2 to the power of 31 - TagBits.
  void set(Vertex vertex, int distance, Tags tags = 0) {
    const std::uint32_t entry = base_ + (static_cast<std::uint32_t>(distance) << TagBits);
    highest_ = std::max(highest_, entry);
    entries_[vertex] = entry | tags;
  }
  void setTags(Vertex vertex, Tags tags) { entries_[vertex] = (entries_[vertex] & ~kAllTags) | tags; }
  void addTags(Vertex vertex, Tags tags) { entries_[vertex] |= tags; }

 private:
  static constexpr std::uint32_t kHighestBase = 1U << 30;

  std::vector<std::uint32_t> entries_;
  std::uint32_t base_ = 0;
  std::uint32_t highest_ = 0;
};

}  // namespace pincer
