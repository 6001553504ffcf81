#include "planner/paper/timed_astar.hpp"

#include <cstdlib>

#include "search/best_first.hpp"

namespace pincer::paper {

Obstacles::Obstacles(const tactical::Context& context, const std::vector<Path>& paths) : paths_(paths) {
  for (const Door& door : context.scenario().doors) {
    for (const int tick : context.closedTicks(door, context.scenario().lastTick.value_or(0))) {
      closedDoors_.emplace(door.cell, tick);
    }
  }
}

std::optional<Blocker> Obstacles::at(const std::vector<Demand>& demands, Cell cell, int tick) const {
  if (closedDoors_.contains({cell, tick})) return Blocker{Blocker::Kind::Door};
  for (const Demand& demand : demands) {
    const Specification& rule = *demand.specification;
    if (!rule.sometime && tick >= rule.first && tick <= rule.last && !demand.metAt(cell, tick)) {
      return Blocker{Blocker::Kind::Rule, rule.rule};
    }
  }
  for (int unit = 0; unit < std::ssize(paths_); ++unit) {
    if (!paths_[unit].empty() && paths_[unit][tick] == cell) return Blocker{Blocker::Kind::Unit, unit};
  }
  return std::nullopt;
}

std::optional<Blocker> Obstacles::oncoming(Cell from, Cell to, int tick) const {
  for (int unit = 0; unit < std::ssize(paths_); ++unit) {
    const Path& path = paths_[unit];
    if (!path.empty() && meetHalfway(from, to, path[tick - 1], path[tick])) {
      return Blocker{Blocker::Kind::Unit, unit};
    }
  }
  return std::nullopt;
}

TimedAStar::TimedAStar(const tactical::Context& context, const Obstacles& obstacles, int unit,
                       const std::vector<Demand>& demands, const Demand* goal, Stages& stages,
                       Listener* listener)
    : context_(context),
      scenario_(context.scenario()),
      obstacles_(obstacles),
      unit_(unit),
      demands_(demands),
      goal_(goal),
      stages_(stages),
      listener_(listener),
      deadline_(goal != nullptr ? goal->deadline() : scenario_.lastTick.value_or(0)) {
  const std::int64_t states =
      std::ssize(scenario_.map.ground) * std::int64_t{deadline_ + 1} * context.movement().slowest();
  requireRoom(states / 64 * (std::ssize(demands) + 1));
  context.budget().spend(states / 64);
  closed_.resize(states);
}

std::size_t TimedAStar::stateOf(const Node& node) const {
  const Map& map = scenario_.map;
  return ((static_cast<std::size_t>(node.tick) * map.height + node.cell.y) * map.width + node.cell.x) *
             context_.movement().slowest() +
         node.owed;
}

TimedAStar::Entry TimedAStar::entryFor(int index) const {
  const Node& node = nodes_[index];
  const int left = stepsAcross(planningNode_ - node.cell, scenario_.moves);
  return {node.steps + left, left, -node.tick, index};
}

State TimedAStar::shown(int index) const {
  const Node& node = nodes_[index];
  return {node.cell, node.tick, node.steps, std::get<1>(entryFor(index))};
}

void TimedAStar::push(const Node& node) {
  if (node.tick > deadline_ || closed_[stateOf(node)]) return;
  requireRoom(std::int64_t{16} * std::ssize(nodes_));
  nodes_.push_back(node);
  open_.push(entryFor(static_cast<int>(nodes_.size()) - 1));

  if (listener_ != nullptr && node.parent >= 0) listener_->opened(shown(static_cast<int>(nodes_.size()) - 1));
}

void TimedAStar::pushUnless(std::optional<Blocker> blocker, const Node& node) {
  if (!blocker) return push(node);
  if (listener_ != nullptr) listener_->refused(node.cell, node.tick, *blocker);
}

void TimedAStar::start(const Progress& from) {
  before_ = from.path;
  nodes_.clear();
  push({from.path.back(), static_cast<int>(from.path.size()) - 1, from.owed});
}

void TimedAStar::expand(int index) {
  const Node node = nodes_[index];
  closed_[stateOf(node)] = true;
  context_.budget().spend(200 + 20 * std::ssize(demands_) + 10 * std::ssize(scenario_.units));
  if (stages_.expansionCount++ < static_cast<std::int64_t>(Stages::kMostEvents)) {
    stages_.expansions.push_back({unit_, node.cell, node.tick, planningNode_});
  }
  if (listener_ != nullptr) listener_->expanded(shown(index));
  if (node.tick == deadline_) return;
  const MovementClass& movement = context_.movement();
  const int tick = node.tick + 1;
  const bool beat = clockOf(scenario_, scenario_.units[unit_]).beatAt(tick);
  pushUnless(obstacles_.at(demands_, node.cell, tick),
             {node.cell, tick, beat ? std::max(0, node.owed - 1) : node.owed, node.steps, index});
  for (int direction = 0; beat && node.owed == 0 && direction < scenario_.moves; ++direction) {
    const Cell cell = node.cell + kSteps[direction];
    if (!movement.canStep(node.cell, direction)) continue;
    const std::optional<Blocker> standing = obstacles_.at(demands_, cell, tick);
    pushUnless(standing ? standing : obstacles_.oncoming(node.cell, cell, tick),
               {cell, tick, movement.beatsOn(cell) - 1, node.steps + 1, index});
  }
}

bool TimedAStar::meetsGoal(const Node& node) const {
  if (goal_ == nullptr) return node.tick >= deadline_;
  return node.tick >= goal_->specification->first && goal_->metAt(node.cell, node.tick);
}

std::optional<Progress> TimedAStar::next(Cell planningNode) {
  if (std::exchange(planningNode_, planningNode) != planningNode) {
    context_.budget().spend(20 * open_.size());
    open_.rekey([&](const Entry& entry) { return entryFor(std::get<3>(entry)); });
  }
  if (listener_ != nullptr) {
    listener_->headed(unit_, goal_ != nullptr ? std::optional(goal_->specification->rule) : std::nullopt,
                      planningNode);
  }
  const std::optional<Entry> found = search::bestFirst(
      open_, [&](const Entry& entry) -> bool { return closed_[stateOf(nodes_[std::get<3>(entry)])]; },
      [&](const Entry& entry) {
        expand(std::get<3>(entry));
        return meetsGoal(nodes_[std::get<3>(entry)]);
      });
  if (!found) return std::nullopt;
  const int last = std::get<3>(*found);
  Progress progress{before_, nodes_[last].owed};
  progress.path.resize(nodes_[last].tick + 1);
  for (int at = last; at >= 0; at = nodes_[at].parent) progress.path[nodes_[at].tick] = nodes_[at].cell;
  if (listener_ != nullptr) listener_->arrived(progress.path);
  return progress;
}

}  // namespace pincer::paper
