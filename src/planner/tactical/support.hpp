#pragma once

#include <vector>

#include "base/budget.hpp"
#include "planner/tactical/ring.hpp"

namespace pincer::tactical {

/// A set that is not empty, with a box around it.
struct BoundedSet {
  const Word* cells;
  Box box;
};

/// Finds the cells of one unit's set that have a partner in another's.
class SupportFinder {
 public:
  SupportFinder(const Layout& layout, Budget& budget);

  /// `own` is the set of `unit`, which is one of the relation's two.
  /// Returns `own.cells` itself when all are supported; otherwise a set that lasts until the next call.
  const Word* supported(const Relation& relation, int unit, int tick, BoundedSet own, BoundedSet other);

 private:
  bool strikeOff(Box box, SetView view);
  bool cover(const Relation& relation, int unit, int tick, Box box, BoundedSet other);
  bool coverByWitnesses(Box box, BoundedSet other, const Ring& ring, const Ring& mirror);
  bool coverByDilation(Box box, BoundedSet other, const Ring& ring);
  void smear(BoundedSet set, int levels);
  [[nodiscard]] Words smeared(int level, int strip, int y, int eastward) const;

  Layout layout_;
  Budget& budget_;
  CellSets pending_;  ///< The cells for which no support is known yet.
  /// Level k is the other's set with every cell stretched 2^k columns east, with empty margins.
  std::vector<Word> smears_;
  std::ptrdiff_t smearStride_;
  std::ptrdiff_t levelWords_;
};

}  // namespace pincer::tactical
