#pragma once

#include <deque>
#include <vector>

#include "live/overlay.hpp"
#include "live/pursuit/view.hpp"

namespace pincer::live::chase {

/// A row of cells, each a step from the one before: where prey has been, or where a unit means to go.
class Trail {
 public:
  Trail() = default;
  Trail(Spot start, std::span<const Spot> steps);
  explicit Trail(Spot start) : spots_{start} {}

  [[nodiscard]] int size() const { return static_cast<int>(spots_.size()); }
  [[nodiscard]] bool empty() const { return spots_.empty(); }
  [[nodiscard]] Spot operator[](int index) const { return spots_[index]; }
  [[nodiscard]] Spot back() const { return spots_.back(); }
  /// The step from the first cell, or nowhere.
  [[nodiscard]] Spot next() const { return size() > 1 ? spots_[1] : kNowhere; }
  /// The index of the cell, or -1.
  [[nodiscard]] int find(Spot spot) const;
  /// The beats from the cell at `index` to the end.
  [[nodiscard]] int beatsFrom(const Terrain& terrain, int index) const;
  /// The index of the first step that cannot be taken now, or 0. The last cell may hold a parked unit.
  [[nodiscard]] int firstObstacle(const Board& board) const;
  [[nodiscard]] std::int64_t bytes() const { return bytesOf(spots_); }

  void append(Spot spot) { spots_.push_back(spot); }
  /// Appends the cell, and cuts out the loop if it was there before.
  void extend(Spot spot);
  /// Makes it begin where a unit has got to that has `walked` from its first cell.
  void rejoin(const Trail& walked);
  /// Makes it begin at a neighbour of its first cell, which need not be the next.
  void advance(Spot spot);
  void dropFirst(int count) { spots_.erase(spots_.begin(), spots_.begin() + count); }
  void draw(const Terrain& terrain, Overlay::Line::Kind kind, int unit, Overlay& overlay) const;

 private:
  std::deque<Spot> spots_;
};

}  // namespace pincer::live::chase
