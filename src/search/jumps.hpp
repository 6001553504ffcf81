// The successors of Jump Point Search (Harabor and Grastien, 2011), for steps that cut no corners.
// Of equal paths it keeps the one that goes diagonally first; with four moves, the one that goes up or down
// first.
#pragma once

#include "search/terrain.hpp"

namespace pincer::search {

class Jumps {
 public:
  Jumps(const Terrain& terrain, Tolls tolls, Spot goal)
      : terrain_(terrain), tolls_(tolls), goal_(goal), row_(terrain.offset(2)) {}

  /// The next jump point by `step`, for a path that came along `heading`. Nowhere if that way is pruned or a
  /// dead end.
  Spot from(Spot spot, Cell heading, Cell step);
  [[nodiscard]] int scanned() const { return scanned_; }

 private:
  [[nodiscard]] bool open(Spot spot) const {
    return terrain_.ground(spot) != 0 && terrain_.toll(spot, tolls_) == 0;
  }
  /// Whether a path that came by `along` is the only shortest way to the cell at `side`.
  [[nodiscard]] bool forced(Spot spot, int along, int side) const {
    return open(spot + side) && !open(spot + side - along);
  }
  [[nodiscard]] bool keeps(Spot spot, Cell heading, Cell step) const;
  Spot scan(Spot spot, int along, int side);

  const Terrain& terrain_;
  Tolls tolls_;
  Spot goal_;
  int row_;
  int scanned_ = 0;
};

}  // namespace pincer::search
