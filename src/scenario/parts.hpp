// Parts of a scenario, as scenarios of their own.
#pragma once

#include <span>
#include <vector>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

std::vector<int> allRulesOf(const Scenario& scenario);
std::vector<int> requiredRules(const Scenario& scenario);

/// The planner has no say in where it goes.
inline bool isFixed(const Unit& unit) {
  return unit.scripted || unit.speed == 0;
}

/// It is a wall to the others.
inline bool neverMoves(const Unit& unit) {
  return unit.speed == 0 || (unit.scripted && unit.route.empty());
}

/// The units that the rule binds or refers to.
std::vector<int> partiesTo(const Rule& rule);

/// Makes `rule` one to `stay` on these cells or to `avoid` them, and adds their region to the scenario.
Rule aboutCells(Scenario& scenario, Rule rule, Verb verb, std::vector<Cell> cells);

/// Leaves out the rules that wait for a moment which none of the others names.
std::vector<int> withoutOrphans(const Scenario& scenario, std::vector<int> rules);

/// With only these rules, among which there are no orphans, and only their moments.
Scenario withRules(const Scenario& scenario, std::span<const int> rules);

/// With only these units, which include every party to a rule. The tick rate stays.
Scenario withUnits(const Scenario& scenario, std::span<const int> units);

/// These units alone, in ascending order, under what the rules ask of them without the others. A plan for the
/// scenario holds one for this scene.
Scenario sceneOf(const Scenario& scenario, std::span<const int> rules, std::span<const int> units);

/// Puts a plan for such a scene into the terms of its scenario. The other units' paths are empty, and the
/// other moments have the tick `missing`.
Plan inWholeScenario(Plan plan, const Scenario& scene, const Scenario& scenario, std::span<const int> units,
                     int missing);

}  // namespace pincer
