// Which units are to blame where paths do not make a plan.
#pragma once

#include <span>
#include <vector>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer::replanning {

/// Units that collide, or break a rule between them.
struct Culprits {
  std::vector<int> units;  ///< Subjects come first.
  bool certain = false;    ///< One must change its path. Otherwise other moments or a longer plan may do.
};

/// Whether the paths of its parties alone decide if it holds, in any plan that is long enough for its window.
bool restsOnPaths(const Scenario& scenario, const Rule& rule);

/// The planned units whose paths are illegal, whatever the others do and whenever the moments are.
std::vector<int> illegalWalkers(const Scenario& scenario, const Plan& plan);

/// Whatever involves an `absent` unit is passed over.
std::vector<Culprits> culpritsIn(const Scenario& scenario, std::span<const int> rules, const Plan& plan,
                                 const std::vector<bool>& absent);

}  // namespace pincer::replanning
