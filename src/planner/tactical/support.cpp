// Most pairs of sets are loosely bound, and a few well-placed cells of one support all of the other.
// Trying for that first leaves the full dilation to the tight cases.
#include "planner/tactical/support.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace pincer::tactical {
namespace {

constexpr int kPadRows = 2 * kWordsPerVector;
constexpr int kRunsPerWitness = 8;

/// The first cell of the box, from the top or from the bottom, that `rowAt(index, strip, y)` holds.
template <typename RowAt>
std::optional<Cell> outermost(const Layout& layout, Box box, bool fromTop, const RowAt& rowAt) {
  for (int strip = box.low.x >> 6; strip <= box.high.x >> 6; ++strip) {
    for (int row = 0; row <= box.high.y - box.low.y; ++row) {
      const int y = fromTop ? box.low.y + row : box.high.y - row;
      const Word bits = rowAt(strip * layout.stride + y, strip, y);
      if (bits != 0) {
        return Cell{strip * 64 + (fromTop ? std::countr_zero(bits) : 63 - std::countl_zero(bits)), y};
      }
    }
  }
  return std::nullopt;
}

int wordsIn(Box box) {
  return (box.high.y - box.low.y + kWordsPerVector) * ((box.high.x >> 6) - (box.low.x >> 6) + 1);
}

int levelFor(int length) {
  return std::max(0, 31 - std::countl_zero(static_cast<std::uint32_t>(length)));
}

}  // namespace

SupportFinder::SupportFinder(const Layout& layout, Budget& budget)
    : layout_(layout),
      budget_(budget),
      pending_(layout, 1),
      smearStride_(layout.stride + 2 * kPadRows),
      levelWords_(smearStride_ * (3 * layout.strips + 1)) {}

const Word* SupportFinder::supported(const Relation& relation, int unit, int tick, BoundedSet own,
                                     BoundedSet other) {
  Word* pending = pending_[0];
  layout_.copy(pending, own.cells);
  budget_.spend(layout_.words);
  if (cover(relation, unit, tick, own.box, other)) return own.cells;
  layout_.assign(pending, [&](int index) { return load(own.cells + index) & ~load(pending + index); });
  return pending;
}

/// Returns whether nothing is pending any more, as do the three that follow.
bool SupportFinder::cover(const Relation& relation, int unit, int tick, Box box, BoundedSet other) {
  const CellRelation& cells = relation.cellsFor(unit);
  if (other.box.single()) return strikeOff(box, cells.allowed(other.box.low, tick));
  const Ring* ring = cells.asRing();
  const Ring* mirror = relation.cellsFor(relation.partnerOf(unit)).asRing();
  if (ring != nullptr && mirror != nullptr) {
    return coverByWitnesses(box, other, *ring, *mirror) || coverByDilation(box, other, *ring);
  }
  bool covered = false;
  layout_.forCells(other.cells, [&](Cell partner) {
    if (covered) return;
    budget_.spend(wordsIn(box));
    covered = strikeOff(box, cells.allowed(partner, tick));
  });
  return covered;
}

bool SupportFinder::strikeOff(Box box, SetView view) {
  Word* pending = pending_[0];
  Words left{};
  layout_.forVectors(box, [&](int index, int strip, int y) {
    const Words rest = load(pending + index) & ~view.words(strip, y);
    store(pending + index, rest);
    left |= rest;
  });
  return !anyBit(left);
}

bool SupportFinder::coverByWitnesses(Box box, BoundedSet other, const Ring& ring, const Ring& mirror) {
  const Word* pending = pending_[0];
  const int tries = static_cast<int>(ring.runs().size()) / kRunsPerWitness;
  for (int attempt = 0; attempt < tries; ++attempt) {
    budget_.spend(wordsIn(box) + wordsIn(other.box));
    const bool fromTop = attempt % 2 == 0;
    const auto cell = outermost(layout_, box, fromTop, [&](int index, int, int) { return pending[index]; });
    if (!cell) return true;
    // The witness furthest inward covers the most of what is left.
    const SetView fitting = mirror.around(*cell);
    const auto witness = outermost(layout_, other.box, !fromTop, [&](int index, int strip, int y) {
      return other.cells[index] & fitting.word(strip, y);
    });
    if (!witness) return false;
    if (strikeOff(box, ring.around(*witness))) return true;
  }
  return false;
}

Words SupportFinder::smeared(int level, int strip, int y, int eastward) const {
  const int column = 64 * (layout_.strips + strip) - eastward;
  const Word* at = smears_.data() + level * levelWords_ + (column >> 6) * smearStride_ + kPadRows + y;
  return straddle(load(at), load(at + smearStride_), column & 63);
}

void SupportFinder::smear(BoundedSet set, int levels) {
  if (std::ssize(smears_) < levels * levelWords_) smears_.resize(levels * levelWords_);
  const int top = (set.box.low.y & -kWordsPerVector) - kWordsPerVector;
  const int bottom = set.box.high.y + kWordsPerVector;
  for (int level = 0; level < levels; ++level) {
    for (int strip = 0; strip < 2 * layout_.strips; ++strip) {
      Word* out = smears_.data() + level * levelWords_ + (layout_.strips + strip) * smearStride_ + kPadRows;
      for (int y = top; y <= bottom; y += kWordsPerVector) {
        Words rows{};
        if (level > 0) {
          rows = load(out - levelWords_ + y) | smeared(level - 1, strip, y, 1 << (level - 1));
        } else if (strip < layout_.strips && y > top && y <= set.box.high.y) {
          rows = load(set.cells + layout_.indexOf({64 * strip, y}));
        }
        store(out + y, rows);
      }
    }
  }
  budget_.spend(std::int64_t{levels} * layout_.strips * (bottom - top));
}

bool SupportFinder::coverByDilation(Box box, BoundedSet other, const Ring& ring) {
  smear(other, levelFor(ring.longestRun()) + 1);
  Word* pending = pending_[0];
  Words left{};
  int runsTried = 0;
  layout_.forVectors(box, [&](int index, int strip, int y) {
    Words rest = load(pending + index);
    const int end = ring.firstRunFrom(y + kWordsPerVector - other.box.low.y);
    for (int at = ring.firstRunFrom(y - other.box.high.y); at < end && anyBit(rest); ++at, ++runsTried) {
      // Two overlapping smears of a power of two make a run of any length.
      const Span run = ring.runs()[at];
      const int level = levelFor(run.last - run.first + 1);
      rest &= ~(smeared(level, strip, y - run.y, run.first) |
                smeared(level, strip, y - run.y, run.last + 1 - (1 << level)));
    }
    store(pending + index, rest);
    left |= rest;
  });
  budget_.spend(std::int64_t{runsTried} * 2 * kWordsPerVector);
  return !anyBit(left);
}

}  // namespace pincer::tactical
