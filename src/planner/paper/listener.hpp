#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "planner/paper/stages.hpp"
#include "scenario/plan.hpp"

namespace pincer::paper {

/// Why a unit may not be on a cell at some tick.
struct Blocker {
  enum class Kind : std::uint8_t { Door, Rule, Unit };

  Kind kind = Kind::Door;
  int index = 0;  ///< Of the rule or the unit.
};

/// A state of the A* over cells and ticks.
struct State {
  Cell cell;
  int tick = 0;
  int ticksLeft = 0;  ///< To the planning node, walls aside. None if the unit is in position.
};

/// Hears what the paper's method does, as it does it.
class Listener {
 public:
  virtual ~Listener() = default;

  /// Filtering has removed a critical position because of this rule, or else because it is too far off.
  virtual void filtered(Cell cell, std::optional<int> rule) = 0;
  /// Comes after the calls of filtered() for that movement.
  virtual void positioned(const Stages::Positions& positions) = 0;
  /// The first order, and the ticks that each of its units has.
  virtual void ordered(std::span<const int> units, std::span<const int> ticks) = 0;
  virtual void beganTurn(int unit) = 0;
  /// The search begins, or goes on, toward a planning node. Without a rule it looks for a cell to rest on.
  virtual void headed(int unit, std::optional<int> rule, Cell planningNode) = 0;
  /// Comes once for each expansion that is counted, and before the states that it opens or refuses.
  virtual void expanded(const State& state) = 0;
  virtual void opened(const State& state) = 0;
  virtual void refused(Cell cell, int tick, Blocker blocker) = 0;
  /// The search that was last headed somewhere has found this start of a path, whose end meets the rule.
  virtual void arrived(int rule, const Path& path) = 0;
  /// The unit has its whole path. So does a scripted one.
  virtual void placed(int unit, const Path& path) = 0;
  /// As in Stages::Backtrack.
  virtual void backtracked(int unit, bool overOrder) = 0;
  /// Every order has failed, and they are tried again with other planning nodes.
  virtual void restarted() = 0;
};

}  // namespace pincer::paper
