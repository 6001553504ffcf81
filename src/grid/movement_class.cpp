#include "grid/movement_class.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pincer {
namespace {

constexpr int kDoorSet = 8 - kStraightSteps;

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

/// One vector of the cells that are a step from the set. `arrivals` are the sets of the four diagonals.
template <bool Diagonals, bool Wide>
[[gnu::always_inline]] inline Words neighbours(const Word* set, int index, int strip, const Layout& layout,
                                               const Word* arrivals) {
  const Word* at = set + index;
  // NOLINTNEXTLINE(misc-const-correctness): it changes with diagonals.
  Words reached = load(at - 1) | load(at + 1) | sideways<Wide>(at, 1, strip, layout) |
                  sideways<Wide>(at, -1, strip, layout);
  if constexpr (Diagonals) {
    const Word* allowed = arrivals + index;
#pragma GCC unroll 4
    for (int direction = kStraightSteps; direction < 8; ++direction, allowed += layout.words) {
      const Cell by = kSteps[direction];
      reached |= sideways<Wide>(at - by.y, by.x, strip, layout) & load(allowed);
    }
  }
  return reached;
}

/// A bit for each of up to 64 bytes, set where it is above `limit`. None is above 127.
Word above(const std::uint8_t* bytes, int count, int limit) {
  constexpr Word kLowBits = 0x0101'0101'0101'0101;
  Word bits = 0;
  int at = 0;
  for (; at + 8 <= count; at += 8) {
    Word eight = 0;
    std::memcpy(&eight, bytes + at, sizeof eight);
    // The sum carries into each byte's top bit, and the product moves those next to each other.
    bits |= (((eight + kLowBits * (127 - limit)) >> 7 & kLowBits) * 0x0102'0408'1020'4080 >> 56) << at;
  }
  for (; at < count; ++at) bits |= static_cast<Word>(bytes[at] > limit) << at;
  return bits;
}

int highestOf(const std::vector<std::uint8_t>& bytes) {
  std::uint8_t highest = 0;
  // Unlike std::ranges::max, this compiles to vector instructions.
  for (const std::uint8_t byte : bytes) highest = std::max(highest, byte);
  return highest;
}

}  // namespace

MovementClass::MovementClass(const Map& map, int directions, std::vector<Cell> doors)
    : layout_(map.width, map.height),
      directions_(directions),
      slowest_(std::max(1, highestOf(map.ground))),
      doors_(std::move(doors)) {
  // Up to the slowest ground, a cell's kind is its number of beats.
  std::vector<std::uint8_t> translated;
  if (slowest_ > Map::kSlowest) {
    translated.resize(map.ground.size());
    std::ranges::transform(map.ground, translated.begin(), Map::beatsFor);
    slowest_ = std::max(1, highestOf(translated));
  }
  const std::vector<std::uint8_t>& beatsOfCells = translated.empty() ? map.ground : translated;
  slowerThan_.ensure(layout_, slowest_ + 1);
  for (int beats = 0; beats < slowest_; ++beats) {
    for (int y = 0; y < map.height; ++y) {
      for (int left = 0; left < map.width; left += 64) {
        const std::uint8_t* ground = &beatsOfCells[static_cast<std::size_t>(y) * map.width + left];
        slowerThan_[beats][layout_.indexOf({left, y})] = above(ground, std::min(64, map.width - left), beats);
      }
    }
  }
  if (directions == kStraightSteps) return;

  arrivals_.ensure(layout_, kDoorSet + 1);
  for (const Cell door : doors_) layout_.add(arrivals_[kDoorSet], door);
  findArrivals(layout_.whole());
}

Box MovementClass::setGround(Cell cell, int ground) {
  const int needed = Map::beatsFor(ground);
  slowest_ = std::max(slowest_, needed);
  slowerThan_.ensure(layout_, slowest_ + 1);
  for (int beats = 0; beats < slowest_; ++beats) {
    needed > beats ? layout_.add(slowerThan_[beats], cell) : layout_.remove(slowerThan_[beats], cell);
  }
  const Box around{{std::max(cell.x - 1, 0), std::max(cell.y - 1, 0)},
                   {std::min(cell.x + 1, layout_.width - 1), std::min(cell.y + 1, layout_.height - 1)}};
  findArrivals(around);
  return around;
}

void MovementClass::findArrivals(Box box) {
  for (int direction = kStraightSteps; direction < directions_; ++direction) {
    const Cell by = kSteps[direction];
    layout_.forVectors(box, [&](int index, int strip, int) {
      const auto inColumn = [&](const Word* set) { return load(set + index - by.y); };
      const auto inRow = [&](const Word* set) { return sideways<true>(set + index, by.x, strip, layout_); };
      const Word* doors = arrivals_[kDoorSet];
      const Words corners = inColumn(passable()) & inRow(passable()) & ~(inColumn(doors) | inRow(doors));
      store(arrivals_[direction - kStraightSteps] + index, corners & load(passable() + index));
    });
  }
}

void MovementClass::spreadWithin(Box box, Word* out, const Word* set) const {
  const Word* diagonal = directions_ == kStraightSteps ? nullptr : arrivals_[0];
  layout_.forVectors(box, [&](int index, int strip, int) {
    const Words reached = diagonal == nullptr ? neighbours<false, true>(set, index, strip, layout_, diagonal)
                                              : neighbours<true, true>(set, index, strip, layout_, diagonal);
    store(out + index, (load(set + index) | reached) & load(passable() + index));
  });
}

template <bool Diagonals, bool Wide>
bool MovementClass::spreadAs(Word* out, const Word* staying, const Word* moving, const Word* limit) const {
  const Layout layout = layout_;
  const Word* diagonal = Diagonals ? arrivals_[0] : nullptr;
  Words found{};
  for (int strip = 0, index = 0; strip < (Wide ? layout.strips : 1); ++strip) {
    for (const int end = index + layout.stride; index < end; index += kWordsPerVector) {
      Words reached =
          load(staying + index) | neighbours<Diagonals, Wide>(moving, index, strip, layout, diagonal);
      reached &= load(limit + index);
      store(out + index, reached);
      found |= reached;
    }
  }
  return anyBit(found);
}

bool MovementClass::spread(Word* out, const Word* staying, const Word* moving, const Word* limit) const {
  const bool wide = layout_.strips > 1;
  if (directions_ == kStraightSteps) {
    return wide ? spreadAs<false, true>(out, staying, moving, limit)
                : spreadAs<false, false>(out, staying, moving, limit);
  }
  return wide ? spreadAs<true, true>(out, staying, moving, limit)
              : spreadAs<true, false>(out, staying, moving, limit);
}

const Word* MovementClass::released(const Word* set, int toward, int available, Word* scratch) const {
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
