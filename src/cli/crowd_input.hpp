// A scenario that is given as --map and --scen, and other solvers' solutions.
#pragma once

#include <optional>
#include <string>

#include "cli/input.hpp"
#include "formats/solution_text.hpp"

namespace pincer::cli {

struct CrowdFiles {
  std::optional<std::string> map;
  std::optional<std::string> scen;
  std::optional<int> agents;
};

// All of these throw InputError.

/// The scenario that the argument names, or else that of the files.
Input readScenarioInput(const std::optional<std::string>& argument, const CrowdFiles& files);

/// A solution tells the number of agents, and without a .scen their starts and goals too.
Input readCrowdInput(const CrowdFiles& files, const Solution* solution);

Solution solutionIn(const Input& input);
Plan planFor(const Scenario& scenario, Solution solution, const Input& source);

}  // namespace pincer::cli
