#include "live/groups/rank_order.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace pincer::live {
namespace {

/// A stable radix sort, with as many passes as the range of the keys needs.
template <typename Key>
void sortRanksBy(std::vector<Rank>& ranks, std::vector<Rank>& spare, const Key& key) {
  constexpr int kDigitBits = 11;
  if (std::ranges::is_sorted(ranks, {}, key)) return;
  const auto [low, high] = std::ranges::minmax(ranks, {}, key);
  const std::int64_t least = key(low);
  for (int shift = 0; (key(high) - least) >> shift != 0; shift += kDigitBits) {
    const auto digit = [&](const Rank& rank) {
      return (key(rank) - least) >> shift & ((1 << kDigitBits) - 1);
    };
    std::array<int, 1 << kDigitBits> places{};
    for (const Rank& rank : ranks) ++places[digit(rank)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
    for (const Rank& rank : ranks) spare[places[digit(rank)]++] = rank;
    ranks.swap(spare);
  }
}

}  // namespace

void sortRanks(std::vector<Rank>& ranks) {
  constexpr std::size_t kFewRanks = 256;
  if (ranks.size() < kFewRanks) {
    std::ranges::sort(ranks);
    return;
  }
  std::vector<Rank> spare(ranks.size());
  sortRanksBy(ranks, spare, [](const Rank& rank) { return rank.tie; });
  sortRanksBy(ranks, spare, [](const Rank& rank) { return rank.age; });
  sortRanksBy(ranks, spare, [](const Rank& rank) { return static_cast<int>(rank.tier); });
}

}  // namespace pincer::live
