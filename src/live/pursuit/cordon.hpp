#pragma once

#include <array>

#include "live/pursuit/flood.hpp"

namespace pincer::live::chase {

/// Finds the move of a hunter that leaves its prey the least room.
///
/// The prey's room is the cells that it can walk to before any hunter can touch them. The hunter's flood
/// tells for each cell which moves lose no time on the way there, and the prey's flood carries the moves
/// after which it is still free. So one pass weighs them all.
class Cordon {
 public:
  enum class Tactic : std::uint8_t {
    Drive,  ///< At the prey, from the side that leaves it least.
    Flank,  ///< To an exit that the other hunters leave open.
    Guard,  ///< Between the prey and its refuge.
    Ambush  ///< To where the forecast has it come by.
  };

  struct Plan {
    Tactic tactic = Tactic::Drive;
    Trail route;  ///< From where the hunter began. It has no step if standing is best.
    Spot aim = kNowhere;
    int distance = 0;  ///< In beats to the prey, or kNever.
    int latest = 0;    ///< The ticks that the prey can last on its best trail.
  };

  void begin(const View& view, std::vector<Spot> forecast);
  /// Returns whether the plan is ready.
  bool advance(const View& view, Meter& meter);
  [[nodiscard]] Plan plan(const Terrain& terrain) const;
  [[nodiscard]] std::int64_t bytes() const;

 private:
  /// The move after the eight directions.
  static constexpr int kStand = 8;

  /// What a move leaves the prey.
  struct Room {
    int lead = 0;  ///< Above 0 if it can escape, and the more so the further it is ahead.
    int latest = 0;
    std::int64_t weight = 0;
    Spot exit = kNowhere;  ///< The cell of the room that lies furthest in the direction of the move.
    int exitTicks = -1;
  };

  bool findAmbush(const View& view, Meter& meter);
  bool weighRoom(const View& view, Meter& meter);
  void weigh(const View& view, Spot spot);
  [[nodiscard]] int bestOf(Flood::Tags moves) const;

  Flood own_;
  Flood prey_;
  Threat others_;
  Spot start_ = kNowhere;
  Spot target_ = kNowhere;
  Flood::Tags moves_ = 0;  ///< Those that are possible.
  std::vector<Spot> forecast_;
  int foreseen_ = 0;
  int forecastBeat_ = 0;
  Spot ambush_ = kNowhere;
  Spot taken_ = kNowhere;  ///< From the prey's flood, and waiting for the hunters'.
  int weighed_ = 0;
  bool leads_ = false;      ///< It must close in.
  Spot refuge_ = kNowhere;  ///< The first cell of it that some move would give up.
  std::array<Room, kStand + 1> rooms_;
};

}  // namespace pincer::live::chase
