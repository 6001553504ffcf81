#include "planner/tactical/ring.hpp"

#include <algorithm>

namespace pincer::tactical {

Ring::Ring(const Layout& layout, SquaredRange distance, Arc arc)
    : middle_{layout.width - 1, layout.height - 1},
      bitmap_(middle_.x + 64 * layout.strips + 1, middle_.y + layout.stride),
      bits_(bitmap_, 1) {
  const Sector sector(arc, {0, 0});
  const std::int64_t nearest = std::max<std::int64_t>(distance.min, 1);
  const auto across = [&](std::int64_t squared) {
    return static_cast<int>(std::min<std::int64_t>(floorSqrt(squared), middle_.x));
  };
  firstRun_.reserve(2 * middle_.y + 2);
  for (int y = -middle_.y; y <= middle_.y; ++y) {
    firstRun_.push_back(static_cast<int>(runs_.size()));
    const std::int64_t down = std::int64_t{y} * y;
    if (down > distance.max) continue;
    const int outer = across(distance.max - down);
    if (down >= nearest) {
      sector.clip({y, -outer, outer}, runs_);
    } else {
      const int inner = across(nearest - 1 - down) + 1;
      sector.clip({y, -outer, -inner}, runs_);
      sector.clip({y, inner, outer}, runs_);
    }
  }
  firstRun_.push_back(static_cast<int>(runs_.size()));
  for (const Span& run : runs_) {
    bitmap_.add(bits_[0], {run.y + middle_.y, run.first + middle_.x, run.last + middle_.x});
    longestRun_ = std::max(longestRun_, run.last - run.first + 1);
  }
}

int Ring::firstRunFrom(int y) const {
  return firstRun_[std::clamp(y + middle_.y, 0, 2 * middle_.y + 1)];
}

}  // namespace pincer::tactical
