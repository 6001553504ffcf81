#pragma once

#include <string>
#include <vector>

#include "support/scenes.hpp"

namespace pincer::test {

/// The names of the units that have not kept their paths, with a space after each.
inline std::string changedIn(const Scenario& scenario, const Answer& answer) {
  if (answer.status != Status::Solved) return "no plan";
  std::string names;
  for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
    if (!answer.kept.at(unit)) names += scenario.units[unit].name + ' ';
  }
  return names;
}

/// The same for an edit of a scene whose plan is the planner's own.
inline std::string changedBy(const std::string& before, const std::string& after, bool approved = true) {
  const Scenario earlier = parsed(before);
  const Scenario scenario = parsed(after);
  const Plan plan = planScenario(earlier).plan;
  return changedIn(scenario, planScenario(scenario, {.precedent = Precedent{earlier, plan, approved}}));
}

inline std::string withSwapped(std::string text, const std::string& old, const std::string& fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

}  // namespace pincer::test
