#include "planner/paper/leg.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"

namespace pincer::paper {
namespace {

/// In the same order at every call, so that the rounds give each cell its turn.
std::vector<Cell> shuffled(std::vector<Cell> cells) {
  Random random(1);
  for (int at = 1; at < std::ssize(cells); ++at) std::swap(cells[at], cells[random.below(at + 1)]);
  return cells;
}

/// The partner's cells in the window that the unit could get to in time, or else its cell at the deadline.
std::vector<Cell> trailOf(const Scenario& scenario, const Demand& movement) {
  std::vector<Cell> trail;
  for (int tick = movement.specification->first; tick <= movement.deadline(); ++tick) {
    const Cell cell = (*movement.partner)[tick];
    const bool repeats = !trail.empty() && trail.back() == cell;
    if (!repeats && withinReach(scenario, movement.unit, cell, tick)) trail.push_back(cell);
  }
  if (trail.empty()) trail.push_back((*movement.partner)[movement.deadline()]);
  return trail;
}

/// The planning nodes that the reference gives. Moving away from it gives none.
std::vector<Cell> referenceNodes(const Scenario& scenario, const Demand& movement) {
  const Rule& rule = scenario.rules[movement.specification->rule];
  if (rule.verb == Verb::Leave || rule.verb == Verb::Escape) return {};
  if (movement.partner != nullptr) return trailOf(scenario, movement);
  const Box box = scenario.regions[rule.region.value_or(0)].bounds;
  return {{(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2}};
}

Box boundsOf(const std::vector<Cell>& cells) {
  Box box{cells.front(), cells.front()};
  for (const Cell cell : cells) {
    box.low = {std::min(box.low.x, cell.x), std::min(box.low.y, cell.y)};
    box.high = {std::max(box.high.x, cell.x), std::max(box.high.y, cell.y)};
  }
  return box;
}

}  // namespace

Leg legOf(const Scenario& scenario, const Demand& movement, const std::vector<Cell>& valid, int round) {
  Leg leg{&movement, boundsOf(valid), referenceNodes(scenario, movement), round > 0};
  std::vector<Cell>& nodes = leg.planningNodes;
  if (valid.size() > 1) leg.rounds += static_cast<int>(nodes.size() + valid.size());
  if (nodes.empty() || round > 0) {
    const std::vector<Cell> others = shuffled(valid);
    nodes.insert(nodes.end(), others.begin(), others.end());
  }
  if (round > 0) std::ranges::rotate(nodes, nodes.begin() + (round - 1) % std::ssize(nodes));
  return leg;
}

}  // namespace pincer::paper
