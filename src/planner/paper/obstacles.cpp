#include "planner/paper/obstacles.hpp"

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

}  // namespace pincer::paper
