#pragma once

#include <vector>

#include "planner/paper/listener.hpp"
#include "planner/tactical/problem.hpp"
#include "planner/tactical/ring.hpp"

namespace pincer::paper {

/// One of the paper's movement specifications or restrictions, for one subject.
struct Specification {
  int rule = 0;
  tactical::Relation relation;
  int first = 0;  ///< Its ticks.
  int last = 0;
  bool movement = false;
  bool sometime = false;
};

/// A specification as it binds the unit whose turn it is. Any other unit in it has its path already.
struct Demand {
  const Specification* specification;
  int unit;
  const Path* partner;  ///< Null if the reference stands still.
  const tactical::CellRelation* cells = &specification->relation.cellsFor(unit);
  const tactical::Ring* ring = cells->asRing();

  [[nodiscard]] bool metAt(Cell cell, int tick) const {
    const Cell other = partner == nullptr ? Cell{} : (*partner)[tick];
    return ring != nullptr ? ring->holds(cell, other, tick) : cells->holds(cell, other, tick);
  }
  /// Whether being on the cell then completes the movement. The tick is not past the deadline.
  [[nodiscard]] bool doneAt(Cell cell, int tick) const {
    return tick >= specification->first && metAt(cell, tick);
  }
  /// The last tick at which the unit may get into position.
  [[nodiscard]] int deadline() const {
    return specification->sometime ? specification->last : specification->first;
  }
};

/// The scenario has a horizon and no stories.
std::vector<Specification> specificationsOf(tactical::Context& context);

/// Those that bind the unit and wait for no unit without a path. The others fall to that unit when its turn
/// comes.
std::vector<Demand> demandsOn(int unit, const std::vector<Specification>& specifications,
                              const std::vector<Path>& paths);

/// Whether the unit could get from its start to the cell by then, in a straight line.
bool withinReach(const Scenario& scenario, int unit, Cell cell, int tick);

/// Sections III.A and III.B: the cells on which the movement can be met, less those that are avoided then, or
/// further off in a straight line than the unit can get.
Stages::Positions positionsFor(const tactical::Context& context, const Demand& movement,
                               const std::vector<Demand>& demands, Listener* listener);

}  // namespace pincer::paper
