#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "live/pursuit/trail.hpp"

namespace pincer::live::chase {

/// Later than any tick of a chase.
inline constexpr int kNever = 1 << 30;

/// The beats at which units of one speed can first step onto the cells around them, found only as far as
/// they are asked for. Beat 1 is the first in or after the tick in which the flood began.
///
/// Each cell also has nine tags, which flow along all of its quickest ways. They let one flood answer for
/// each of a hunter's moves at once.
class Flood {
 public:
  using Tags = unsigned;
  static constexpr int kTagBits = 9;
  static constexpr Tags kAllTags = (1U << kTagBits) - 1;

  /// When a cell is first one step from a unit, and by which tags.
  struct Touch {
    int beat = kNever;
    Tags tags = 0;
  };

  /// It may pass the unit that is parked on `through`.
  void begin(const Board& board, int speed, Spot through);
  /// Starts it from a unit, which has had its turn in this tick unless it is `due`.
  void seed(const View& view, int unit, bool due);

  /// The cell that can be left soonest, of those not yet taken. Nowhere at the end.
  Spot take();
  /// Goes on from the cell just taken, and leaves it with these tags.
  void spread(const Board& board, Spot spot, Tags tags);
  /// Floods until the cell is final or out of reach, and returns whether the meter allowed that. Each cell is
  /// tagged with the directions of the first steps that lead to it.
  bool settle(const Board& board, Spot spot, Meter& meter);

  [[nodiscard]] bool reached(Spot spot) const { return labels_[spot] >= base_; }
  [[nodiscard]] int beat(Spot spot) const { return static_cast<int>((labels_[spot] - base_) >> kTagBits); }
  [[nodiscard]] Tags tags(Spot spot) const { return labels_[spot] & kAllTags; }
  /// The beat at which the cell just taken can be left.
  [[nodiscard]] int wave() const { return wave_; }
  [[nodiscard]] int speed() const { return speed_; }
  /// For a cell that is settled.
  [[nodiscard]] Touch touch(const Terrain& terrain, Spot spot) const;
  /// The ticks from the flood's beginning to a beat.
  [[nodiscard]] int ticksTo(int beat) const;
  /// A quickest way from the one seed over cells with any of these tags, as straight as it can be. It is
  /// the seed alone if the map has changed too much.
  [[nodiscard]] Trail trailTo(const Terrain& terrain, Spot end, Tags tags) const;
  [[nodiscard]] std::int64_t bytes() const;

 private:
  static constexpr int kMostBeats = 1 << 21;

  /// Beats above tags. They count from a base that rises with each flood, so that nothing needs clearing.
  std::vector<std::uint32_t> labels_;
  std::uint32_t base_ = 0;
  std::array<std::vector<Spot>, 16> waves_;
  int wave_ = 0;
  int queued_ = 0;
  Spot origin_ = kNowhere;
  Spot through_ = kNowhere;
  int speed_ = 0;
  int rate_ = 1;
  int phase_ = 0;  ///< How far the last tick was past a beat, in 1 / rate of a beat.
};

/// When several hunters can first catch prey on each cell: one flood for each of their speeds.
class Threat {
 public:
  /// From all the view's hunters but its own unit.
  void begin(const View& view);
  bool settle(const Board& board, Spot spot, Meter& meter);
  /// In ticks from its beginning, for a cell that is settled.
  [[nodiscard]] int at(const Terrain& terrain, Spot spot) const;
  [[nodiscard]] std::int64_t bytes() const;

 private:
  std::vector<Flood> floods_;
};

}  // namespace pincer::live::chase
