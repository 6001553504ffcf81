#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "scenario/scenario.hpp"

namespace pincer::check {

enum class Mode : std::uint8_t { Plan, Live };

/// By its own windows.
bool doorClosed(const Door& door, int tick, int rate);

/// What each cell is at each tick. Only in a live run do orders change that.
class Ground {
 public:
  Ground(const Scenario& scenario, Mode mode);

  /// Off the map it is wall.
  [[nodiscard]] int at(Cell cell, int tick) const;
  /// Floor if an order ever makes it so, and otherwise as on the map.
  [[nodiscard]] int quickest(Cell cell) const;
  [[nodiscard]] const Door* door(Cell cell) const;
  [[nodiscard]] bool shut(Cell cell, int tick) const;

 private:
  [[nodiscard]] std::optional<Deed> latestChange(Cell cell, int tick) const;

  const Scenario& scenario_;
  std::map<Cell, const Door*> doors_;
  std::map<Cell, std::map<std::int64_t, Deed>> changes_;  ///< By tick.
};

}  // namespace pincer::check
