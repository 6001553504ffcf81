// A scenario as the crowd planner sees it: units with errands, each of which concerns that unit alone.
#pragma once

#include <limits>
#include <map>

#include "planner/crowd/casting.hpp"
#include "planner/crowd/tiles.hpp"
#include "planner/tactical/world.hpp"

namespace pincer::crowd {

inline constexpr int kNever = std::numeric_limits<int>::max() / 2;
inline constexpr int kNobody = -1;

/// Where a unit is at a tick.
struct Stop {
  Spot spot : 28 = kNowhere;
  unsigned back : 4 = kStay;  ///< The direction in which it was a tick before.
};

/// From tick 0. The unit stays at the last stop.
using Route = std::vector<Stop>;

inline Spot spotAt(const Route& route, int tick) {
  return route[std::min<std::size_t>(tick, route.size() - 1)].spot;
}

/// The tick of its last step.
inline int costOf(const Route& route) {
  auto tick = static_cast<int>(route.size()) - 1;
  while (tick > 0 && route[tick].back == kStay) --tick;
  return tick;
}

inline int lastStepOf(const std::vector<Route>& routes) {
  int last = 0;
  for (const Route& route : routes) last = std::max(last, costOf(route));
  return last;
}

/// Cells to get to, over one kind of ground.
struct Target {
  int ground = 0;
  Spot only = kNowhere;  ///< If it is one cell.
  TileSet cells;         ///< Otherwise.
  int users = 0;

  [[nodiscard]] bool contains(Spot spot) const { return only != kNowhere ? spot == only : has(cells, spot); }
};

/// To be on a target at some tick from `from` to `until`.
struct Errand {
  int target = 0;
  int from = 0;
  int until = kNever;
};

/// To keep within a zone, or within a ring around a lead, at every tick from `from` to `until`.
struct Limit {
  int from = 0;
  int until = kNever;
  View zone;
  const tactical::Ring* ring = nullptr;
  int lead = kNobody;
};

/// The ticks at which a unit may step.
struct Pace {
  std::int64_t speed = 1;
  std::int64_t rate = 1;

  [[nodiscard]] int beatsBy(int tick) const {
    return speed == rate ? tick : static_cast<int>(tick * speed / rate);
  }
  [[nodiscard]] bool beatAt(int tick) const { return speed == rate || beatsBy(tick) > beatsBy(tick - 1); }
  [[nodiscard]] int tickOf(int beat) const {
    return speed == rate
               ? beat
               : static_cast<int>(std::min<std::int64_t>(kNever, (beat * rate + speed - 1) / speed));
  }
};

struct Walker {
  /// What is not for the crowd planner to choose: its start, or a lead's path while its tactical rules last.
  Route given;
  Pace pace;
  int ground = 0;
  /// In the order in which it runs them. The last is where it rests. A lead that is never let go has none.
  std::vector<Errand> errands;
  std::vector<Limit> limits;

  [[nodiscard]] bool free() const { return !errands.empty(); }
  /// The tick and the cell from which it is routed.
  [[nodiscard]] int setOut() const { return static_cast<int>(given.size()) - 1; }
  [[nodiscard]] Spot origin() const { return given.back().spot; }
};

class Crowd {
 public:
  /// `leads` has a path for each lead, and these keep the rules among themselves.
  Crowd(tactical::World& sharedWorld, std::span<const int> rules, const Casting& casting, const Plan& leads);
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  ~Crowd() = default;

  [[nodiscard]] int size() const { return static_cast<int>(walkers.size()); }
  [[nodiscard]] Budget& budget() const { return world.budget(); }
  [[nodiscard]] const Target& homeOf(int unit) const { return targets[walkers[unit].errands.back().target]; }
  /// How many beats a step onto the cell takes.
  [[nodiscard]] int beatsOn(Spot spot) const { return world.scenario().map.at(tiles.cellOf(spot)); }

  [[nodiscard]] View viewOf(const Limit& limit, int tick) const;
  /// Whether the walker's limits let it be there then.
  [[nodiscard]] bool allows(const Walker& walker, Spot spot, int tick) const;
  /// Whether the route is one that the unit could take if it were alone and no door shut.
  [[nodiscard]] bool serves(int unit, const Route& route, int lastTick) const;

  /// Empty unless each step of the path is one that the map allows.
  [[nodiscard]] Route routeOf(const Path& path) const;
  [[nodiscard]] Plan planOf(const std::vector<Route>& routes, int lastTick) const;
  /// The horizon, or else the earliest last tick that will do.
  [[nodiscard]] int lastTickOf(const std::vector<Route>& routes) const;
  /// Whether every unit has a route that comes to rest within the horizon.
  [[nodiscard]] bool inTime(const std::vector<Route>& routes) const;
  /// Whether the checker finds no fault in the plan, and these rules kept.
  [[nodiscard]] bool passes(const Plan& plan, std::span<const int> rules) const;

  tactical::World& world;
  Tiles tiles;
  std::vector<Walker> walkers;  ///< One for each unit of the scenario.
  std::vector<Target> targets;
  std::vector<TileSet> grounds;  ///< The floor, and what rules that always hold leave of it.
  int leastLastTick = 0;
  /// Whether every unit steps at every tick to one target, and nothing changes with time.
  bool timeless = true;

 private:
  /// A ground, and rules whose zones all hold a target's cells.
  using TargetKey = std::pair<int, std::vector<int>>;

  void holdLeads(std::span<const int> rules, const Casting& casting, const Plan& leads,
                 std::vector<int>& heldUntil);
  void takeOn(Walker& walker, const std::vector<int>& rules);
  int groundFor(const std::vector<int>& rules);
  int targetFor(const TargetKey& key);
  [[nodiscard]] TileSet within(TileSet cells, const std::vector<int>& rules) const;
  [[nodiscard]] bool visits(const Route& route, const Errand& errand, int lastTick) const;

  std::vector<int> moments_;
  std::map<std::vector<int>, int> groundIndex_;
  std::map<TargetKey, int> targetIndex_;
};

}  // namespace pincer::crowd
