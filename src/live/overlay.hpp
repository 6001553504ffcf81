#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "grid/map.hpp"

namespace pincer::live {

/// What a unit is doing.
enum class Activity : std::uint8_t {
  Idle,
  Holding,
  Searching,
  Moving,
  Waiting,  ///< At a door, or cut off.
  Arrived,
  Failed,
  Hunting,
  Exploring,  ///< TAO-MTP's first phase.
  Tracking,   ///< Its second.
  Fleeing,
  Caught,
  Escaped,
};

inline std::string_view nameOf(Activity activity) {
  constexpr std::array<std::string_view, 13> kNames{
      "idle",    "holding",   "searching", "moving",  "waiting", "arrived", "failed",
      "hunting", "exploring", "tracking",  "fleeing", "caught",  "escaped"};
  return kNames.at(static_cast<std::size_t>(activity));
}

/// What the units have in mind after a tick, for drawing.
struct Overlay {
  struct Line {
    enum class Kind : std::uint8_t {
      Route,    ///< The steps that it means to take, from its own cell on.
      Partial,  ///< Likewise, but short of its goal.
      Trail,    ///< The prey's cells that a hunter has queued, oldest first.
      Onward,   ///< Its goal, and then the waypoints that it will go on to.
    };

    Kind kind = Kind::Route;
    int unit = 0;
    std::vector<Cell> cells;
  };

  struct Mark {
    enum class Kind : std::uint8_t {
      Goal,
      Aim,    ///< The point that a hunter has chosen.
      Blame,  ///< What keeps it from its goal.
    };

    Kind kind = Kind::Goal;
    int unit = 0;
    Cell cell;
  };

  /// A hunter's heuristic window.
  struct Window {
    int unit = 0;
    Box box;
  };

  /// A heuristic value that RTAA* has raised.
  struct Learned {
    int unit = 0;
    Cell cell;
    int value = 0;
    int gain = 0;  ///< Over the plain estimate.
  };

  std::vector<Activity> activities;  ///< One for each unit.
  std::vector<Line> lines;
  std::vector<Mark> marks;
  std::vector<Window> windows;
  std::vector<Learned> learned;
};

}  // namespace pincer::live
