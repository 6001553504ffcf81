#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "scenario/scenario.hpp"

namespace pincer::check {

enum class Mode : std::uint8_t { Plan, Live };

/// By its own windows.
bool doorClosed(const Door& door, int tick, int rate);

/// Its last tick, if it begins at `first`.
std::int64_t endOfMoment(const Scenario& scenario, int moment, std::int64_t first);

/// What each cell is at each tick. Only in a live run do orders change that.
class Ground {
 public:
  /// `moments` has the first tick of each. One that is missing or negative never comes. Likewise `orders`,
  /// for those that wait for an event.
  Ground(const Scenario& scenario, Mode mode, std::span<const int> moments = {},
         std::span<const int> orders = {});

  /// Off the map it is wall.
  [[nodiscard]] int at(Cell cell, int tick) const;
  /// Of a step onto it; 0 where nobody can stand.
  [[nodiscard]] int beats(Cell cell, int tick) const;
  /// The fewest that a step onto it ever takes, since an order may make it floor.
  [[nodiscard]] int quickest(Cell cell) const;
  [[nodiscard]] const Door* door(Cell cell) const;
  [[nodiscard]] bool shut(Cell cell, int tick) const;
  /// Whether orders change any cell.
  [[nodiscard]] bool changes() const { return !changes_.empty(); }
  /// Whether it is scripted, and no order has taken it off its route by that tick.
  [[nodiscard]] bool onRoute(const Unit& unit, int tick) const;

 private:
  [[nodiscard]] std::optional<Deed> latestChange(Cell cell, int tick) const;

  const Scenario& scenario_;
  std::map<Cell, const Door*> doors_;
  std::map<Cell, std::map<std::int64_t, Deed>> changes_;  ///< By tick.
  std::map<const Door*, std::int64_t> closedThrough_;     ///< For a door that a moment opens.
  std::map<Cell, std::int64_t> offRouteFrom_;             ///< By the unit's start.
};

}  // namespace pincer::check
