// Turns conditions into relations between cells. No other part of a planner knows what a condition means.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "planner/tactical/ring.hpp"
#include "planner/tactical/surveyed.hpp"
#include "planner/tactical/zone.hpp"

namespace pincer::tactical {

/// The fast case: a distance and a bearing.
struct RingSector {
  Range distance;
  Arc arc;
};

/// The distance and the direction among them.
RingSector ringSectorIn(const Conditions& conditions);

/// None unless a ring sector says all that the conditions do.
std::optional<RingSector> ringSectorOf(const Conditions& conditions);

/// The least squared distance, if that is all that the conditions ask for on this map.
std::optional<std::int64_t> clearanceOf(const Conditions& conditions, const Map& map);

/// For a caller that asks about too few cells for a bit set to pay. The conditions are a ring sector.
bool holdAt(const Conditions& conditions, Cell subject, Cell other);
bool holdAt(const Conditions& conditions, Cell subject, const Region& region);

/// A scenario's relations. Each bit set is made when it is first needed, and paid for from the budget.
class Relations {
 public:
  Relations(const Scenario& scenario, const MovementClass& movement, Budget& budget)
      : scenario_(scenario), movement_(movement), layout_(movement.layout()), budget_(budget) {}
  Relations(const Relations&) = delete;
  Relations& operator=(const Relations&) = delete;
  ~Relations() = default;

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  Views& views() { return views_ ? *views_ : views_.emplace(scenario_, movement_, budget_); }

  /// What the rule asks of each subject, toward each unit that it refers to, or of each pair. Those of
  /// one subject are in a row.
  std::vector<Relation> of(int rule);
  /// What a rule about a region asks of any subject, or with `seeing` of its first.
  const CellRelation& zone(int rule);
  /// Its ring sector as spans, which take no room for the rest of the map. Walls are among them.
  const Spans& cellsOf(int rule);
  const Ring& ring(const RingSector& sector);
  /// To be in none of the doors that this moment opens.
  const CellRelation& offDoors(int moment);

 private:
  /// For the caller to fill in the units. It has only the distance and the direction. None if any cells will
  /// do.
  std::optional<Relation> ringSectorFor(int rule, const Conditions& conditions);
  /// With all the conditions. `later` tells the two sets of conditions of a rule among its subjects apart.
  Relation surveyed(int rule, const Conditions& conditions, bool later, Relation ringSector);
  Relation withCases(Survey asked, const Relation& ringSector, bool anywhere);
  Relation survey(Survey survey, const Relation& ringSector, bool anywhere);
  [[nodiscard]] int firstWithEyesOf(int unit) const;
  std::vector<const Door*> doorsInView(const Survey& survey);
  bool turns(int unit);
  void claim(int words);

  const Scenario& scenario_;
  const MovementClass& movement_;
  Layout layout_;
  Budget& budget_;
  std::map<std::pair<SquaredRange, Arc>, Ring> rings_;
  std::map<int, Spans> cells_;
  std::map<int, Zone> zones_;
  std::map<int, Zone> offDoors_;
  std::optional<Views> views_;
  std::deque<Surveyed> surveys_;
  std::deque<std::vector<Case>> cases_;
  std::map<std::tuple<int, bool, int, int>, Relation> surveyed_;  ///< By the rule, `later` and the two units.
  std::int64_t words_ = 0;
};

}  // namespace pincer::tactical
