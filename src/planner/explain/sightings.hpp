// Who sees whom, where and when, in a plan that nearly keeps a rule of sight.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/explain/explain.hpp"
#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// The units whose eyes this word of sight is about. None if the rule does not have it.
std::vector<int> viewersOf(const Rule& rule, const Condition& word);

/// Rounded up to whole cells, and no more than covers the map.
int rangeOfSight(const Scenario& scenario, const Unit& unit);
int longestSightOf(const Scenario& scenario, const std::vector<int>& units);
/// Returns those of the units that saw further.
std::vector<int> limitSight(Scenario& scenario, const std::vector<int>& units, int range);

struct Sighting {
  std::string words;  ///< "guard on 8,3 sees thief on 5,3 at time 14"
  Picture picture;
};

/// None unless the verdict on the rule has a line of sight.
std::optional<Sighting> sightingIn(const Scenario& scenario, const Plan& plan, const Rule& rule,
                                   const RuleVerdict& verdict);

/// It goes between the limit that sight sets and the sighting.
inline constexpr std::string_view kInTheNearestPlan = " In the nearest plan found, ";

/// Has a reason tell of the sighting in this plan, if it has one, so that it fits the plan on the stage.
void retellFor(const Plan& plan, const Scenario& scenario, const std::vector<int>& conflict, Reason& reason);

/// None unless the conflict has a plan without this word of the rule.
Pausable<std::optional<Sighting>> nearestSighting(const Scenario& conflict, int rule, const Condition& word,
                                                  Trials& trials);

}  // namespace pincer::explaining
