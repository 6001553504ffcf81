#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "grid/beat_clock.hpp"
#include "planner/paper/leg.hpp"
#include "planner/paper/obstacles.hpp"
#include "search/open_list.hpp"

namespace pincer::paper {

/// What the searches for one unit's path share.
struct Turn {
  const tactical::Context& context;
  const Obstacles& obstacles;
  int unit;
  const std::vector<Demand>& demands;
  Stages& stages;
  Listener* listener;
  std::int64_t words = 0;  ///< The memory that they hold.
};

/// The start of a path, and the beats that slow ground still holds the unit for at its end.
struct Progress {
  Path path;
  int owed = 0;
};

/// Section III.D: A* over cells and ticks, whose cost is time. It heads for a planning node, and stops on any
/// cell that meets one of the movements that the unit has left. A state is expanded once, however often the
/// search is taken up again.
class TimedAStar {
 public:
  /// Without `legs`, it looks for the earliest cell on which the unit can rest until the horizon.
  TimedAStar(Turn& turn, std::vector<const Leg*> legs);

  /// Every earlier search must have come to nothing. False if this one would too.
  bool start(const Progress& from);
  /// The next way to meet a movement, if there is one. `leg` is null only if there are none.
  std::optional<Progress> next(const Leg* leg, Cell planningNode);
  [[nodiscard]] bool exhausted() const { return open_.empty(); }
  /// Frees what a search that has come to nothing no longer needs.
  void release();

 private:
  struct Node {
    Cell cell;
    int tick = 0;
    int owed = 0;
    int steps = 0;
    int parent = -1;
  };
  /// The earliest arrival first; among equals the nearest, the one with the fewest steps, and the latest. The
  /// last is the node's index.
  using Entry = std::tuple<int, int, int, int, int>;

  [[nodiscard]] bool inPosition(const Node& node) const;
  [[nodiscard]] int stepsLeft(const Node& node) const;
  [[nodiscard]] int arrival(const Node& node, int steps) const;
  [[nodiscard]] Entry entryFor(int index) const;
  [[nodiscard]] State shown(const Node& node) const;
  [[nodiscard]] bool inTime(const Node& node) const;
  [[nodiscard]] std::size_t placeOf(const Node& node) const;
  [[nodiscard]] bool isClosed(const Node& node) const;
  void close(const Node& node);
  void hold(std::int64_t words);
  void push(const Node& node);
  void offer(const Node& node, Cell from);
  bool expand(int index);
  int freeFrom(Cell cell);
  bool meetsGoal(const Node& node);

  Turn& turn_;
  const Scenario& scenario_;
  BeatClock clock_;
  std::vector<const Leg*> legs_;
  const Leg* leg_ = nullptr;  ///< The one that it steers for.
  Cell planningNode_;
  Path before_;
  std::vector<Node> nodes_;
  search::OpenList<Entry> open_;
  std::vector<std::vector<bool>> closed_;  ///< By tick. Empty for a tick that the search has not got to.
  std::map<Cell, int> freeFrom_;
};

}  // namespace pincer::paper
