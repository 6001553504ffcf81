#include "planner/tactical/zone.hpp"

namespace pincer::tactical {

Zone::Zone(const Layout& layout, const Spans& cells) : layout_(layout), sets_(layout, kSets) {
  for (const Span& span : cells) layout.add(sets_[0], span);
}

}  // namespace pincer::tactical
