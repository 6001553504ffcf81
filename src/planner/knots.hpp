// Plans units that rules tie to each other. The prioritized planner does what it can, and hands each knot
// that it cannot undo to the tactical planner, as a scene of its own. Where it lacks a word of the scene,
// the sweep planner takes its place.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planner/tactical/context.hpp"

namespace pincer {

/// What is known from a plan before an edit. Each list is empty, or has an entry for every unit or moment.
struct Guess {
  std::vector<Path> paths;  ///< To keep if they still serve. One may be empty, or of another length.
  std::vector<bool>
      frozen;  ///< Nothing about the unit has changed, so its path holds among those of its like.
  std::vector<int> moments;  ///< The tick of each that only frozen units take part in, or -1.
};

/// The work that planTied gets before the prover begins.
std::int64_t headStartFor(const tactical::Context& context);

/// Whether the tactical planner's sets would take longer to sweep than a try with the prioritized planner,
/// or with the sweep planner in its place.
bool suitsPrioritizing(const tactical::Context& context, std::span<const int> rules);

/// None when it is proved that there is no plan. Throws Stopped if that stays open.
Pausable<std::optional<Plan>> planTied(tactical::Context& context, std::span<const int> rules,
                                       const Guess& guess);

/// The same for all rules of a scene that has no context yet.
Pausable<std::optional<Plan>> planScene(const Scenario& scene, Budget& budget, const Guess& guess);

}  // namespace pincer
