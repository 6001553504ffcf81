// The sanitizers look for faults of memory and arithmetic, which a sample of the cases shows as well as all
// of them. The optimised build runs every case.
#pragma once

#include <algorithm>
#include <vector>

namespace pincer::test {

#ifdef PINCER_SANITIZE
inline constexpr int kOneCaseIn = 7;  // It shares no factor with the cycles by which tests vary their scenes.
#else
inline constexpr int kOneCaseIn = 1;
#endif

/// How many of `count` seeds to run.
constexpr int seeds(int count) {
  return (count + kOneCaseIn - 1) / kOneCaseIn;
}

/// The items of a corpus to run, spread evenly over it.
template <typename Item>
std::vector<Item> sampled(std::vector<Item> items) {
  int index = 0;
  std::erase_if(items, [&](const Item&) { return index++ % kOneCaseIn != 0; });
  return items;
}

}  // namespace pincer::test
