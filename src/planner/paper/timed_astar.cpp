#include "planner/paper/timed_astar.hpp"

#include <cstdlib>
#include <queue>
#include <tuple>

namespace pincer::paper {

TimedAStar::TimedAStar(const tactical::World& world, const std::vector<Path>& paths, Stages& stages)
    : world_(world), scenario_(world.scenario()), paths_(paths), stages_(stages) {
  const int end = scenario_.lastTick.value_or(0);
  const std::int64_t states = std::ssize(scenario_.map.ground) * (end + 1) * world.moves().slowest();
  tactical::requireRoom(2 * states);
  visitedIn_.resize(states);
  for (const Door& door : scenario_.doors) {
    for (const int tick : world.closedTicks(door, end)) closedDoors_.emplace(door.cell, tick);
  }
}

bool TimedAStar::accessible(const std::vector<Demand>& demands, Cell cell, int tick) const {
  const auto forbids = [&](const Demand& demand) {
    const Specification& rule = *demand.specification;
    return !rule.sometime && tick >= rule.first && tick <= rule.last && !demand.metAt(cell, tick);
  };
  return !closedDoors_.contains({cell, tick}) && std::ranges::none_of(demands, forbids) &&
         std::ranges::none_of(paths_, [&](const Path& path) { return !path.empty() && path[tick] == cell; });
}

bool TimedAStar::meetsHeadOn(Cell from, Cell to, int tick) const {
  return std::ranges::any_of(
      paths_, [&](const Path& path) { return !path.empty() && path[tick - 1] + path[tick] == from + to; });
}

bool TimedAStar::firstVisit(const Node& node) {
  const Map& map = scenario_.map;
  const std::size_t state =
      ((node.tick * map.height + node.cell.y) * map.width + node.cell.x) * world_.moves().slowest() +
      node.owed;
  return std::exchange(visitedIn_[state], search_) != search_;
}

std::optional<Progress> TimedAStar::extend(int unit, const std::vector<Demand>& demands, const Progress& from,
                                           const Demand* goal, Cell planningNode) {
  const std::int64_t speed = scenario_.units[unit].speed;
  const int deadline = goal != nullptr ? goal->deadline() : scenario_.lastTick.value_or(0);
  const int earliest = goal != nullptr ? goal->specification->first : deadline;
  // The fewest steps to the planning node first; among equals, the nearest to it and then the latest.
  using Entry = std::tuple<int, int, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  ++search_;
  nodes_.clear();
  const auto push = [&](const Node& node) {
    const Cell apart{std::abs(planningNode.x - node.cell.x), std::abs(planningNode.y - node.cell.y)};
    const int left = scenario_.moves == 4 ? apart.x + apart.y : std::max(apart.x, apart.y);
    open.emplace(node.steps + left, left, -node.tick, static_cast<int>(nodes_.size()));
    nodes_.push_back(node);
  };
  push({from.path.back(), static_cast<int>(from.path.size()) - 1, from.owed});
  while (!open.empty()) {
    const int index = std::get<3>(open.top());
    const Node node = nodes_[index];
    open.pop();
    if (node.tick > deadline || !firstVisit(node)) continue;
    world_.budget().spend(200 + 20 * (std::ssize(demands) + std::ssize(paths_)));
    if (stages_.expansionCount++ < static_cast<std::int64_t>(Stages::kMostEvents)) {
      stages_.expansions.push_back({unit, node.cell, node.tick, planningNode});
    }
    if (node.tick >= earliest && (goal == nullptr || goal->metAt(node.cell, node.tick))) {
      Progress progress{from.path, node.owed};
      progress.path.resize(node.tick + 1);
      for (int at = index; at >= 0; at = nodes_[at].parent) progress.path[nodes_[at].tick] = nodes_[at].cell;
      return progress;
    }
    if (node.tick == deadline) continue;
    const int tick = node.tick + 1;
    const bool beat = tick * speed / scenario_.rate > node.tick * speed / scenario_.rate;
    if (accessible(demands, node.cell, tick)) {
      push({node.cell, tick, beat ? std::max(0, node.owed - 1) : node.owed, node.steps, index});
    }
    for (int direction = 0; beat && node.owed == 0 && direction < scenario_.moves; ++direction) {
      const Cell cell = node.cell + kSteps[direction];
      if (!scenario_.map.walkable(cell) || !world_.moves().canArrive(cell, direction)) continue;
      if (accessible(demands, cell, tick) && !meetsHeadOn(node.cell, cell, tick)) {
        push({cell, tick, scenario_.map.at(cell) - 1, node.steps + 1, index});
      }
    }
  }
  return std::nullopt;
}

}  // namespace pincer::paper
