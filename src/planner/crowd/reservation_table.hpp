// What is taken at each tick, as bits by tile: the cells, and for each direction the cells that may not be
// entered from it, because that step would swap with another or cross it.
#pragma once

#include "planner/crowd/crowd.hpp"

namespace pincer::crowd {

/// A large reservation table outgrows the cache, and is read along more tiles at once than a processor keeps
/// track of. So readers fetch this far ahead, and it is padded to let them.
inline constexpr int kTicksAhead = 4;

class ReservationTable {
 public:
  /// It begins with the doors and with what is given of each unit's path.
  ReservationTable(const Crowd& crowd, int lastTick);

  /// Whether one of this length fits into memory.
  static bool fits(const Crowd& crowd, int lastTick);

  [[nodiscard]] int ticks() const { return ticks_; }
  /// What it costs to read a tile at a tick.
  [[nodiscard]] int workPerRead() const { return workPerRead_; }
  /// The taken cells, and then a plane for each direction.
  [[nodiscard]] const Bits* at(int tile, int tick) const { return &bits_[(tile * ticks_ + tick) * planes_]; }
  [[nodiscard]] bool taken(Vertex vertex, int tick) const { return has(*at(tileOf(vertex), tick), vertex); }
  [[nodiscard]] bool barred(Stop stop, int tick) const {
    return stop.back != kStay && has(at(tileOf(stop.vertex), tick)[1 + stop.back], stop.vertex);
  }

  /// Whether the path is clear from that tick on.
  [[nodiscard]] bool admits(const TilePath& path, int first) const;
  /// Enters the path from tick `first` to before `end`, or takes it out if it is there.
  void toggle(const TilePath& path, int first, int end);

 private:
  Bits* planesAt(Vertex vertex, int tick) { return &bits_[(tileOf(vertex) * ticks_ + tick) * planes_]; }

  const Crowd& crowd_;
  int ticks_;
  int planes_;
  int workPerRead_;
  std::vector<Bits> bits_;
};

}  // namespace pincer::crowd
