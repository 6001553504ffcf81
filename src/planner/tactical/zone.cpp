#include "planner/tactical/zone.hpp"

#include <algorithm>

namespace pincer::tactical {
namespace {

void addWithin(const Layout& layout, Word* set, const Region& region, std::int64_t squared, Budget& budget) {
  const int reach = static_cast<int>(std::min<std::int64_t>(floorSqrt(squared), layout.height));
  for (int down = -reach; down <= reach; ++down) {
    const auto across = static_cast<int>(floorSqrt(squared - std::int64_t{down} * down));
    for (const Span& span : region.spans) {
      const int y = span.y + down;
      if (y >= 0 && y < layout.height) layout.add(set, {y, span.first - across, span.last + across});
    }
    budget.spend(std::ssize(region.spans) * layout.strips);
  }
}

}  // namespace

Zone::Zone(const Layout& layout, const Region& region, SquaredRange distance, Arc arc, Budget& budget)
    : layout_(layout), sets_(layout, kSets) {
  Word* zone = sets_[0];
  Word* near = sets_[1];
  Word* tooNear = sets_[2];
  const Sector sector(arc, region.bounds.low + region.bounds.high);
  std::vector<Span> spans;
  for (int y = 0; y < layout.height; ++y) sector.clip({y, 0, layout.width - 1}, spans);
  for (const Span& span : spans) layout.add(zone, span);
  if (!distance.unbounded) {
    addWithin(layout, near, region, distance.max, budget);
    layout.intersect(zone, zone, near);
  }
  if (distance.min > 0) {
    addWithin(layout, tooNear, region, distance.min - 1, budget);
    layout.assign(zone, [&](int index) { return load(zone + index) & ~load(tooNear + index); });
  }
}

}  // namespace pincer::tactical
