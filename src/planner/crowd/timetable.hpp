// What is taken at each tick, as bits by tile: the cells, and for each direction the cells that may not be
// entered from it, because that step would swap with another or cross it.
#pragma once

#include "planner/crowd/crowd.hpp"

namespace pincer::crowd {

/// A large timetable outgrows the cache, and is read along more tiles at once than a processor keeps track
/// of. So readers fetch this far ahead, and it is padded to let them.
inline constexpr int kTicksAhead = 4;

class Timetable {
 public:
  /// It begins with the doors and with what is given of each unit's route.
  Timetable(const Crowd& crowd, int lastTick);

  /// Whether one of this length fits into memory.
  static bool fits(const Crowd& crowd, int lastTick);

  [[nodiscard]] int ticks() const { return ticks_; }
  /// What it costs to read a tile at a tick.
  [[nodiscard]] int workPerRead() const { return workPerRead_; }
  /// The taken cells, and then a plane for each direction.
  [[nodiscard]] const Bits* at(int tile, int tick) const { return &bits_[(tile * ticks_ + tick) * planes_]; }
  [[nodiscard]] bool taken(Spot spot, int tick) const { return has(*at(tileOf(spot), tick), spot); }
  [[nodiscard]] bool barred(Stop stop, int tick) const {
    return stop.back != kStay && has(at(tileOf(stop.spot), tick)[1 + stop.back], stop.spot);
  }

  /// Whether the route is clear from that tick on.
  [[nodiscard]] bool admits(const Route& route, int first) const;
  /// Enters the route from tick `first` to before `end`, or takes it out if it is there.
  void toggle(const Route& route, int first, int end);

 private:
  Bits* planesAt(Spot spot, int tick) { return &bits_[(tileOf(spot) * ticks_ + tick) * planes_]; }

  const Crowd& crowd_;
  int ticks_;
  int planes_;
  int workPerRead_;
  std::vector<Bits> bits_;
};

}  // namespace pincer::crowd
