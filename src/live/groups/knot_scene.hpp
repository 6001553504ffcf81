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
  /// Not all could have their targets in an earlier knot, so this one does not try that again.
  bool conceded = true;
  bool whole = true;     ///< It has every cell that its members can get to.
  bool crowded = false;  ///< It was cut short for its members, who take up most of it.
};

/// The nearest cells, up to so many of them and of the walkers on them. Doors that will open count as floor.
Knot knotAround(const Board& board, const Walkers& walkers, int unit, int mostCells, int mostMembers);

struct KnotScene {
  /// Every step takes a tick and no door shuts, which is where the crowd planner is complete.
  Scenario timeless;
  /// With speeds, slow ground and windows, if any of its doors has those.
  std::optional<Scenario> timed;
  /// The timeless scene again, with the idle units back on their places at the end, if any has one.
  std::optional<Scenario> courteous;
  /// The rules that give the members their targets come last in each. These are the numbers of them to drop
  /// from the end, in turn: none, those of the others who are under way, and then all but the stuck unit's.
  std::vector<int> concessions;
  Cell corner;     ///< Where its 0,0 lies on the map.
  int origin = 0;  ///< The tick of the run that is tick 0 of the timed scene.
};

/// Before any member has stepped in this tick.
KnotScene sceneOf(const Board& board, const Walkers& walkers, const Knot& knot);

}  // namespace pincer::live
