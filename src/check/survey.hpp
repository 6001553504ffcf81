// The checker's own reading of who sees whom, and of how far it is to walk.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "check/ground.hpp"
#include "scenario/plan.hpp"

namespace pincer::check {

class Survey {
 public:
  Survey(const Scenario& scenario, const Plan& plan, Mode mode)
      : scenario_(scenario), plan_(plan), ground_(scenario, mode, plan.moments, plan.orders) {}

  int facing(int unit, int tick);
  /// The viewer and the target are units, or else cells of a place.
  bool sees(std::optional<int> viewer, Cell from, bool targetIsUnit, Cell to, int tick);
  /// The fewest steps from the cell to one of the others. None if it takes more than `most`.
  std::optional<int> steps(Cell from, std::span<const Span> to, std::int64_t most, int tick);

 private:
  [[nodiscard]] bool opaqueGround(Cell cell, int tick) const;
  [[nodiscard]] bool lineIsClear(Cell from, Cell to, int tick) const;
  [[nodiscard]] bool canStep(Cell from, Cell step, int tick) const;
  void flood(std::span<const Span> sources, std::int64_t most, int tick);
  [[nodiscard]] std::size_t indexOf(Cell cell) const { return cell.y * scenario_.map.width + cell.x; }

  const Scenario& scenario_;
  const Plan& plan_;
  Ground ground_;
  std::map<int, std::vector<int>> facings_;
  // The last flood.
  std::vector<Span> sources_;
  std::int64_t most_ = -1;
  std::vector<Cell> reached_;
  std::vector<int> steps_;  ///< By cell; -1 if it was not reached.
};

}  // namespace pincer::check
