#pragma once

#include <string>

#include "scenario/scenario.hpp"

namespace pincer {

/// The rule in plain words: "Guard stays 3 to 5 from Town at time 3".
std::string sentenceOf(const Scenario& scenario, const Rule& rule);

/// "Gate is shut from 1 to 3, every 5".
std::string sentenceOf(const Scenario& scenario, const Door& door);

/// Its reference's name, or a description if it has none. Empty for a rule among the subjects.
std::string referenceOf(const Scenario& scenario, const Rule& rule);

/// For a rule with a reference: what it takes to meet it ("come within 5 of Town"), and where the subject
/// then is ("within 5 of Town"). A rule among the subjects has only the second ("at least 3 apart").
std::string goalOf(const Scenario& scenario, const Rule& rule);
std::string stateOf(const Scenario& scenario, const Rule& rule);

/// The moments of its `after`: "grab", "grab and alarm".
std::string awaitedBy(const Scenario& scenario, const Rule& rule);

/// Its window, to be appended: " by time 3", " after grab". Empty if it has none.
std::string whenOf(const Scenario& scenario, const Rule& rule);

}  // namespace pincer
