// A scenario as the crowd planner sees it: units with tasks, each of which concerns that unit alone.
#pragma once

#include <limits>
#include <map>

#include "base/random.hpp"
#include "grid/tile_fields.hpp"
#include "planner/crowd/partition.hpp"
#include "planner/tactical/context.hpp"

namespace pincer::crowd {

/// Where a unit is at a tick.
struct Stop {
  Vertex vertex : 28 = kNowhere;
  unsigned back : 4 = kStay;  ///< The direction in which it was a tick before.
};

/// A path in the vertices of Tiles, from tick 0. The unit stays at the last stop.
using TilePath = std::vector<Stop>;

inline Vertex vertexAt(const TilePath& path, int tick) {
  return path[std::min<std::size_t>(tick, path.size() - 1)].vertex;
}

/// The tick of its last step.
inline int costOf(const TilePath& path) {
  auto tick = static_cast<int>(path.size()) - 1;
  while (tick > 0 && path[tick].back == kStay) --tick;
  return tick;
}

inline int lastStepOf(const std::vector<TilePath>& paths) {
  int last = 0;
  for (const TilePath& path : paths) last = std::max(last, costOf(path));
  return last;
}

/// To be on a target at some tick from `from` to `until`.
struct Task {
  int target = 0;
  int from = 0;
  int until = kNever;
};

/// To keep within a zone, or within a ring around a constrained unit, at every tick from `from` to `until`.
struct Restriction {
  int from = 0;
  int until = kNever;
  SetView zone;
  const tactical::Ring* ring = nullptr;
  int other = kNobody;
};

struct Member {
  /// What is not for the crowd planner to choose: its start, or a constrained unit's path while its tactical
  /// rules last.
  TilePath given;
  BeatClock clock;
  int mask = 0;
  /// In the order in which it runs them. The last is where it rests. A constrained unit that is never let go
  /// has none.
  std::vector<Task> tasks;
  std::vector<Restriction> restrictions;

  [[nodiscard]] bool free() const { return !tasks.empty(); }
  /// The tick and the cell from which it is planned.
  [[nodiscard]] int setOut() const { return static_cast<int>(given.size()) - 1; }
  [[nodiscard]] Vertex origin() const { return given.back().vertex; }
};

class Crowd {
 public:
  /// `constrained` has a path for each constrained unit, and these keep the rules among themselves.
  Crowd(tactical::Context& sharedContext, std::span<const int> rules, const Partition& partition,
        const Plan& constrained);
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  ~Crowd() = default;

  [[nodiscard]] int size() const { return static_cast<int>(members.size()); }
  [[nodiscard]] Budget& budget() const { return context.budget(); }
  [[nodiscard]] const Target& homeOf(int unit) const { return targets[members[unit].tasks.back().target]; }
  /// Distance fields to its targets, which go around `obstacles` wherever they can.
  [[nodiscard]] TileFields fields(TileSet obstacles = {}) const {
    return {tiles, masks, targets, budget(), std::move(obstacles)};
  }
  /// How many beats a step onto the cell takes.
  [[nodiscard]] int beatsOn(Vertex vertex) const { return context.movement().beatsOn(tiles.cellOf(vertex)); }

  [[nodiscard]] SetView viewOf(const Restriction& restriction, int tick) const;
  /// Whether the member's restrictions let it be there then.
  [[nodiscard]] bool allows(const Member& member, Vertex vertex, int tick) const;
  /// Whether the path is one that the unit could take if it were alone and no door shut.
  [[nodiscard]] bool serves(int unit, const TilePath& path, int lastTick) const;

  /// Empty unless each step of the path is one that the map allows.
  [[nodiscard]] TilePath tilePathOf(const Path& cells) const;
  [[nodiscard]] Plan planOf(const std::vector<TilePath>& paths, int lastTick) const;
  /// The horizon, or else the earliest last tick that will do.
  [[nodiscard]] int lastTickOf(const std::vector<TilePath>& paths) const;
  /// Whether every unit has a path that comes to rest within the horizon.
  [[nodiscard]] bool inTime(const std::vector<TilePath>& paths) const;

  tactical::Context& context;
  const Tiles& tiles;
  std::vector<Member> members;  ///< One for each unit of the scenario.
  std::vector<Target> targets;
  std::vector<TileSet> masks;  ///< The floor, and what rules that always hold leave of it.
  int leastLastTick = 0;
  /// Whether every unit steps at every tick to one target, and nothing changes with time.
  bool timeless = true;

 private:
  /// A mask, and rules whose zones all hold a target's cells.
  using TargetKey = std::pair<int, std::vector<int>>;

  void bindConstrained(std::span<const int> rules, const Partition& partition, const Plan& constrained,
                       std::vector<int>& boundUntil);
  void takeOn(Member& member, const std::vector<int>& rules);
  int maskFor(const std::vector<int>& rules);
  int targetFor(const TargetKey& key);
  [[nodiscard]] TileSet within(TileSet cells, const std::vector<int>& rules) const;
  [[nodiscard]] bool visits(const TilePath& path, const Task& task, int lastTick) const;

  std::vector<int> moments_;
  std::map<std::vector<int>, int> maskIndex_;
  std::map<TargetKey, int> targetIndex_;
};

}  // namespace pincer::crowd
