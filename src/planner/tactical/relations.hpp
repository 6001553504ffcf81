// Turns conditions into relations between cells. No other part of a planner knows what a condition means.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "planner/tactical/ring.hpp"
#include "planner/tactical/zone.hpp"

namespace pincer::tactical {

/// The fast case: a distance and a bearing.
struct RingSector {
  Range distance;
  Arc arc;
};

/// None unless a ring sector says all that the conditions do.
std::optional<RingSector> ringSectorOf(const Conditions& conditions);

/// The least squared distance, if that is all that the conditions ask for on this map.
std::optional<std::int64_t> clearanceOf(const Conditions& conditions, const Map& map);

/// For a caller that asks about too few cells for a bit set to pay.
bool holdAt(const Conditions& conditions, Cell subject, Cell other);
bool holdAt(const Conditions& conditions, Cell subject, const Region& region);

/// A scenario's relations. Each bit set is made when it is first needed, and paid for from the budget.
class Relations {
 public:
  Relations(const Scenario& scenario, const Layout& layout, Budget& budget)
      : scenario_(scenario), layout_(layout), budget_(budget) {}

  /// What the rule asks of each subject, or of each pair of them.
  std::vector<Relation> of(int rule);
  /// What a rule about a region asks of any subject.
  const CellRelation& zone(int rule);
  /// The same as spans, which take no room for the rest of the map. Walls are among them.
  const Spans& cellsOf(int rule);
  const Ring& ring(const RingSector& sector);

 private:
  /// For the caller to fill in the two units. None if any two cells will do.
  std::optional<Relation> betweenUnits(const Rule& rule, const Conditions& conditions);
  void claim(int words);

  const Scenario& scenario_;
  Layout layout_;
  Budget& budget_;
  std::map<std::pair<SquaredRange, Arc>, Ring> rings_;
  std::map<int, Spans> cells_;
  std::map<int, Zone> zones_;
  std::int64_t words_ = 0;
};

}  // namespace pincer::tactical
