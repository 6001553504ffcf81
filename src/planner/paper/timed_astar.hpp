#pragma once

#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "planner/paper/specification.hpp"
#include "search/open_list.hpp"

namespace pincer::paper {

/// What forbids a node: doors, the units that have had their turn, and the rules that hold at every tick.
class Obstacles {
 public:
  /// The paths of units still to be planned are empty.
  Obstacles(const tactical::Context& context, const std::vector<Path>& paths);

  [[nodiscard]] std::optional<Blocker> at(const std::vector<Demand>& demands, Cell cell, int tick) const;
  /// A unit that the step would meet head on.
  [[nodiscard]] std::optional<Blocker> oncoming(Cell from, Cell to, int tick) const;

 private:
  const std::vector<Path>& paths_;
  std::set<std::pair<Cell, int>> closedDoors_;
};

/// The start of a path, and the beats that slow ground still holds the unit for at its end.
struct Progress {
  Path path;
  int owed = 0;
};

/// Section III.D: A* over cells and ticks for one movement of one unit. It heads for a planning node, and
/// stops on any cell that meets the movement in time. A state is expanded once, however often the search is
/// taken up again.
class TimedAStar {
 public:
  /// Without a `goal`, it only has to last until the horizon.
  TimedAStar(const tactical::Context& context, const Obstacles& obstacles, int unit,
             const std::vector<Demand>& demands, const Demand* goal, Stages& stages, Listener* listener);

  /// Every earlier search must have come to nothing.
  void start(const Progress& from);
  /// The next way to meet the movement, if there is one.
  std::optional<Progress> next(Cell planningNode);

 private:
  struct Node {
    Cell cell;
    int tick = 0;
    int owed = 0;
    int steps = 0;
    int parent = -1;
  };
  /// The fewest steps to the planning node first; among equals, the nearest to it and then the latest.
  using Entry = std::tuple<int, int, int, int>;

  [[nodiscard]] Entry entryFor(int index) const;
  [[nodiscard]] std::size_t stateOf(const Node& node) const;
  [[nodiscard]] State shown(int index) const;
  void push(const Node& node);
  void pushUnless(std::optional<Blocker> blocker, const Node& node);
  void expand(int index);
  [[nodiscard]] bool meetsGoal(const Node& node) const;

  const tactical::Context& context_;
  const Scenario& scenario_;
  const Obstacles& obstacles_;
  int unit_;
  const std::vector<Demand>& demands_;
  const Demand* goal_;
  Stages& stages_;
  Listener* listener_;
  int deadline_;
  Cell planningNode_;
  Path before_;
  std::vector<Node> nodes_;
  search::OpenList<Entry> open_;
  std::vector<bool> closed_;
};

}  // namespace pincer::paper
