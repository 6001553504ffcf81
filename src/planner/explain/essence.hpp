#pragma once

#include <string>
#include <vector>

#include "planner/explain/trials.hpp"

namespace pincer::explaining {

/// A conflict cut down as far as it stays infeasible: each rule to one subject or one pair if it can be,
/// and without the units that play no part.
struct Essence {
  Scenario scenario;
  Scenario crowded;                 ///< With all the units.
  const Scenario* whole = nullptr;  ///< With all the rules too.
  int rules = 0;                    ///< Those of the conflict. Any further ones only let doors open.
  bool sample = false;  ///< It has only some of a long list of errands, so its numbers fall short.
  /// Units that are in none of its rules, and without any one of which it is solved.
  std::vector<int> bystanders;
  bool settled = true;  ///< Otherwise a trial stayed unknown, and the bystanders may be innocent.
};

Pausable<Essence> essenceOf(const Scenario& scenario, const std::vector<int>& conflict, Trials& trials);

}  // namespace pincer::explaining
