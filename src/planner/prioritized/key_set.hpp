#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace pincer::prioritized {

/// A hash set of numbers that is emptied in no time, for a search that runs thousands of times.
class KeySet {
 public:
  void clear() {
    size_ = 0;
    if (++edition_ <= kEditionMask) return;
    slots_.assign(slots_.size(), 0);
    edition_ = 1;
  }

  [[nodiscard]] bool has(std::uint64_t key) const { return used(slots_[slotOf(entryOf(key))]); }

  /// Returns whether it is new.
  bool insert(std::uint64_t key) {
    const std::uint64_t entry = entryOf(key);
    std::uint64_t& slot = slots_[slotOf(entry)];
    if (used(slot)) return false;
    slot = entry;
    if (2 * ++size_ > slots_.size()) grow();
    return true;
  }

 private:
  static constexpr std::uint64_t kEditionMask = 0xff;

  /// The top 56 bits of a product stand for the key. A clash would only hide one state from a search that
  /// proves nothing.
  [[nodiscard]] std::uint64_t entryOf(std::uint64_t key) const {
    return (key * 0x9e3779b97f4a7c15 & ~kEditionMask) | edition_;
  }
  [[nodiscard]] bool used(std::uint64_t slot) const { return (slot & kEditionMask) == edition_; }

  [[nodiscard]] std::size_t slotOf(std::uint64_t entry) const {
    auto at = static_cast<std::size_t>(entry >> shift_);
    while (used(slots_[at]) && slots_[at] != entry) at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  void grow() {
    const std::vector<std::uint64_t> old =
        std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size()));
    --shift_;
    for (const std::uint64_t entry : old) {
      if (used(entry)) slots_[slotOf(entry)] = entry;
    }
  }

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024);
  int shift_ = 64 - 10;
  std::size_t size_ = 0;
  std::uint64_t edition_ = 1;
};

}  // namespace pincer::prioritized
