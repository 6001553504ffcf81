#pragma once

#include <optional>
#include <string>

#include "planner/explain/essence.hpp"

namespace pincer::explaining {

/// A rule that needs more time than it has.
struct Shortfall {
  int rule = 0;
  std::string words;   ///< "Ann needs 3 to reach Town, but has 2"
  bool whole = false;  ///< It is the horizon that is too near, and the rule is merely the last.
};

/// Each number in it is borne out by a plan, and by a proof that a tick less would not do.
Pausable<std::optional<Shortfall>> shortfallIn(const Essence& essence, Trials& trials);

/// The least number of ticks by which `ease` has to change the scenario for it to have a plan. None unless
/// one fewer is proved not to do. If it is `fitful`, more ticks may do worse, so that has to be proved of
/// every smaller number.
Pausable<std::optional<int>> ticksMissing(const Scenario& scenario,
                                          const std::function<void(Scenario&, int)>& ease, Trials& trials,
                                          bool fitful = false);

}  // namespace pincer::explaining
