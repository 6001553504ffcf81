#include "grid/moves.hpp"

#include <algorithm>

namespace pincer {
namespace {

/// The rows at `at` moved one column east (`dx` 1) or west (-1), with the column that comes in from the next
/// strip.
template <bool Wide>
Words sideways(const Word* at, int dx, int strip, const Layout& layout) {
  Words moved = dx > 0 ? load(at) << 1 : load(at) >> 1;
  if (Wide) {
    if (dx > 0 && strip > 0) moved |= load(at - layout.stride) >> 63;
    if (dx < 0 && strip + 1 < layout.strips) moved |= load(at + layout.stride) << 63;
  }
  return moved;
}

}  // namespace

Moves::Moves(const Map& map, int directions, std::span<const Cell> doors)
    : layout_(map.width, map.height),
      directions_(directions),
      slowest_(std::max<int>(1, std::ranges::max(map.ground))),
      slowerThan_(layout_, slowest_ + 1) {
  for (int beats = 0; beats < slowest_; ++beats) {
    for (int y = 0; y < map.height; ++y) {
      for (int left = 0; left < map.width; left += 64) {
        Word row = 0;
        for (int x = std::min(map.width, left + 64) - 1; x >= left; --x) {
          row = row << 1 | static_cast<Word>(map.at({x, y}) > beats);
        }
        slowerThan_[beats][layout_.indexOf({left, y})] = row;
      }
    }
  }
  if (directions == kStraightSteps) return;

  CellSets open(layout_, 1);
  layout_.copy(open[0], floor());
  for (const Cell door : doors) layout_.remove(open[0], door);
  arrivals_.ensure(layout_, directions - kStraightSteps);
  for (int direction = kStraightSteps; direction < directions; ++direction) {
    const Cell step = kSteps[direction];
    layout_.forVectors(layout_.whole(), [&](int index, int strip, int) {
      const Words sides =
          load(open[0] + index - step.y) & sideways<true>(open[0] + index, step.x, strip, layout_);
      store(arrivals_[direction - kStraightSteps] + index, sides & load(floor() + index));
    });
  }
}

template <bool Diagonals, bool Wide>
bool Moves::spreadAs(Word* out, const Word* staying, const Word* moving, const Word* limit) const {
  const Layout layout = layout_;
  const Word* diagonal = Diagonals ? arrivals_[0] : nullptr;
  Words found{};
  for (int strip = 0, index = 0; strip < (Wide ? layout.strips : 1); ++strip) {
    for (const int end = index + layout.stride; index < end; index += kWordsPerVector) {
      const Word* at = moving + index;
      Words reached = load(staying + index) | load(at - 1) | load(at + 1) |
                      sideways<Wide>(at, 1, strip, layout) | sideways<Wide>(at, -1, strip, layout);
      if constexpr (Diagonals) {
        const Word* allowed = diagonal + index;
#pragma GCC unroll 4
        for (int direction = kStraightSteps; direction < 8; ++direction, allowed += layout.words) {
          const Cell step = kSteps[direction];
          reached |= sideways<Wide>(at - step.y, step.x, strip, layout) & load(allowed);
        }
      }
      reached &= load(limit + index);
      store(out + index, reached);
      found |= reached;
    }
  }
  return anyBit(found);
}

bool Moves::spread(Word* out, const Word* staying, const Word* moving, const Word* limit) const {
  const bool wide = layout_.strips > 1;
  if (directions_ == kStraightSteps) {
    return wide ? spreadAs<false, true>(out, staying, moving, limit)
                : spreadAs<false, false>(out, staying, moving, limit);
  }
  return wide ? spreadAs<true, true>(out, staying, moving, limit)
              : spreadAs<true, false>(out, staying, moving, limit);
}

const Word* Moves::released(const Word* set, int toward, int available, Word* scratch) const {
  const Word* result = set;
  const Word* other = set;
  for (int beats = 1; beats < slowest_ && beats <= available; ++beats) {
    other += static_cast<std::ptrdiff_t>(toward) * layout_.words;
    const Word* slow = slowerThan(beats);
    layout_.assign(scratch, [=](int index) {
      return load(result + index) & (load(other + index) | ~load(slow + index));
    });
    result = scratch;
  }
  return result;
}

}  // namespace pincer
