#pragma once

#include "grid/span_sets.hpp"
#include "planner/tactical/relation.hpp"

namespace pincer::tactical {

/// The cells of a ring sector around a region, walls included.
class Zone final : public CellRelation {
 public:
  /// Its own set, and the margin that a view reads.
  static constexpr int kSets = 2;

  Zone(const Layout& layout, const Spans& cells);

  [[nodiscard]] SetView allowed(Cell, int) const override { return {sets_[0], layout_.stride, 0}; }
  [[nodiscard]] bool holds(Cell own, Cell, int) const override { return layout_.has(sets_[0], own); }

 private:
  Layout layout_;
  CellSets sets_;
};

}  // namespace pincer::tactical
