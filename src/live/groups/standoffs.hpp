#pragma once

#include <compare>
#include <cstdint>

#include "live/groups/walkers.hpp"

namespace pincer::live {

/// The lower steps first.
struct Rank {
  enum class Tier : std::uint8_t { Trapped, Claiming, InCorridor, Going, LastStep, Returning };

  Tier tier = Tier::Going;
  int age = 0;
  int tie = 0;
  int unit = 0;

  auto operator<=>(const Rank&) const = default;
};

/// What walkers do, during one tick, when pushing gets them nowhere: they claim the right of way, change
/// places at a junction, or give up.
class Standoffs {
 public:
  Standoffs(const Turn& turn, Walkers& walkers)
      : turn_(turn), board_(turn.board), traffic_(turn.traffic), walkers_(walkers) {}

  [[nodiscard]] Rank rankOf(int unit) const;
  /// Those that act next do so with this unit's right of way, if it is somebody.
  void actFor(int unit);
  /// Counts a beat in which `other` kept it back or pushed it.
  void stall(int unit, int other);
  /// For a unit with `other` on its next cell. Returns whether it does something other than push.
  bool resolve(int unit, int other);

 private:
  /// Sends one of the two out to a junction, where the other steps aside.
  bool changePlaces(int unit, int other, bool untilTheGoal);

  const Turn& turn_;
  const Board& board_;
  Traffic& traffic_;
  Walkers& walkers_;
  int inherited_ = 0;  ///< The age of a claim that begins now.
};

}  // namespace pincer::live
