#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "planner/tactical/cheapest_walk.hpp"
#include "planner/tactical/propagator.hpp"
#include "planner/tactical/weights.hpp"

namespace pincer::tactical {

/// Draws one unit's path inside its domain, around the paths that others have. A unit with an empty path has
/// none yet. No scheduled timing may be open.
class Router {
 public:
  Router(const Problem& problem, Propagator& propagator, const std::vector<Path>& paths,
         const Weights& weights);

  /// Of the paths without a conflict, the one that comes to rest first, in the fewest steps.
  Pausable<std::optional<Path>> cleanPath(int unit);
  /// The path whose conflicts weigh least. There is none if the unit cannot meet all its goals inside its
  /// domain.
  Pausable<std::optional<Path>> leastConflictingPath(int unit);

 private:
  Pausable<> prepare(int unit, bool clean);
  void addTolls(int constraint);
  Pausable<> addGoal(int constraint);
  void addHazards(int other);
  [[nodiscard]] Cost costOf(const Conflict& conflict) const;
  [[nodiscard]] bool facesRight(const Path& path) const;
  Pausable<bool> narrowToClean();
  std::optional<int> earliestRest();
  [[nodiscard]] std::optional<Path> byTick(const std::optional<std::vector<Cell>>& cells) const;

  const Problem& problem_;
  const Layout& layout_;
  Propagator& propagator_;
  const std::vector<Path>& paths_;
  const Weights& weights_;

  int unit_ = 0;
  bool clean_ = true;
  const Beats* beats_ = nullptr;
  WalkRequest request_;
  std::deque<Goal> goals_;      ///< Kept from one path to the next for their memory.
  std::deque<CellSets> since_;  ///< For each goal, where the unit can be having met it.
  Domain open_;                 ///< The unit's domain without the cells of any conflict.
  Domain corridor_;
  CellSets rest_;
  CellSets scratch_;
  CheapestWalk walk_;
};

}  // namespace pincer::tactical
