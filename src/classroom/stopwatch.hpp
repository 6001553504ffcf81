#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

namespace pincer::classroom {

/// The least of three mean times, since a first run is slow in a browser. It also rounds its clock, so short
/// work is repeated. Long work runs once.
template <typename Work>
double millisecondsOf(const Work& work) {
  constexpr double kBatch = 2;
  constexpr double kLong = 100;
  double least = std::numeric_limits<double>::infinity();
  for (int batch = 0; batch < 3; ++batch) {
    const auto began = std::chrono::steady_clock::now();
    std::chrono::duration<double, std::milli> passed{};
    int runs = 0;
    for (; passed.count() < kBatch; passed = std::chrono::steady_clock::now() - began) {
      work();
      ++runs;
    }
    least = std::min(least, passed.count() / runs);
    if (least > kLong) break;
  }
  return least;
}

}  // namespace pincer::classroom
