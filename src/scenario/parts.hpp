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
  return unit.speed == 0 || (unit.scripted && std::ranges::none_of(unit.route, [](const RouteItem& item) {
                               return std::holds_alternative<Cell>(item);
                             }));
}

/// Whether it binds each of its subjects, in a window that counts from one tick.
inline bool isPlain(const Rule& rule) {
  return !rule.until && rule.after.size() <= 1 && !rule.anyOf;
}

/// Whether it keeps units near each other, or in sight, throughout its window.
bool keepsNear(const Rule& rule);

/// Whether a style, a seed or a `wander` says how the units move, so that a lower cost is not the aim.
bool isDirected(const Scenario& scenario);
/// Without those. It has the same valid plans.
Scenario undirected(Scenario scenario);

/// The moments that open doors, each once and in ascending order.
std::vector<int> doorCuesOf(const Scenario& scenario);
bool hasPatrols(const Scenario& scenario);

/// Each once, in ascending order.
std::vector<int> membersOf(const Group& group);

/// The units that the rule binds or refers to, each once.
std::vector<int> partiesTo(const Rule& rule);

/// The moments that it names, waits for or ends at.
std::vector<int> momentsOf(const Rule& rule);

/// Makes `rule` one to `stay` on these cells or to `avoid` them, and adds their region to the scenario.
Rule aboutCells(Scenario& scenario, Rule rule, Verb verb, std::vector<Cell> cells);

/// Leaves out the rules that wait for or end at a moment which none of the others names.
std::vector<int> withoutOrphans(const Scenario& scenario, std::vector<int> rules);

/// With only these rules, among which there are no orphans, and only their moments. A door that another
/// moment would open is not closed for it.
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
