// A knot is a stuck walker with the units and the cells around it. This puts one into the planners' terms.
#pragma once

#include <optional>
#include <vector>

#include "live/groups/walkers.hpp"

namespace pincer::live {

struct Knot {
  struct Member {
    int unit = kNobody;
    Vertex vertex = kNowhere;
    Vertex goal = kNowhere;
    /// Where the plan is to leave it: on its goal, or else about where its way leaves the knot. Nowhere if
    /// any cell will do.
    Vertex target = kNowhere;
  };

  std::vector<Member> members;  ///< The stuck unit first.
  std::vector<Vertex> cells;    ///< Sorted.
  int targets = 0;
  /// Not all could have their targets in an earlier knot, so this one spends little on that.
  bool conceded = true;
  bool whole = true;     ///< It has every cell that its members can get to.
  bool crowded = false;  ///< It was cut short for its members, who take up most of it.
};

/// The nearest cells, up to so many of them and of the walkers on them. Doors that will open count as floor.
Knot knotAround(const Board& board, const Walkers& walkers, int unit, int mostCells, int mostMembers);

struct KnotScene {
  /// The scenes in which certain members are to get to their targets.
  struct Aim {
    /// Every step takes a tick and no door shuts, which is where the crowd planner is complete.
    Scenario timeless;
    /// A stricter one, whose plans come sooner and fit doors more often. The other members have targets too:
    /// an idle unit's place, or a cell near where it stands. Nobody passes a timed door without need.
    std::optional<Scenario> anchored;
    /// With speeds, slow ground and windows, if any of its doors has those.
    std::optional<Scenario> timed;
  };

  /// For all members, for the stuck one and those that are on their goals, and for the stuck one alone.
  std::vector<Aim> aims;
  std::vector<int> firstTicks;  ///< By member: when it can first step, in a timed scene.
  Cell corner;                  ///< Where its 0,0 lies on the map.
  int origin = 0;               ///< The tick of the run that is tick 0 of a timed scene.
};

/// Before any member has stepped in this tick. `other` is in the stuck unit's way, or nobody.
KnotScene sceneOf(const Board& board, const Walkers& walkers, const Knot& knot, int other);

}  // namespace pincer::live
