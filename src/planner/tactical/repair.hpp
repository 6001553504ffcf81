#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "base/random.hpp"
#include "planner/tactical/router.hpp"

namespace pincer::tactical {

/// Keeps a path for every unit, and redraws those in conflict until none is.
class Repair {
 public:
  Repair(const Problem& problem, Propagator& propagator);

  /// Draws the paths that are missing or have left their domains, then redraws at most `redraws` more.
  /// Returns whether the paths are a plan. Otherwise blame() is something that stands in the way.
  Pausable<bool> run(std::int64_t redraws);

  /// The conflict that has come up most often among those that remain. A unit that cannot meet
  /// all its goals inside its domain is blamed for one of them.
  [[nodiscard]] const Conflict& blame() const { return blame_; }
  /// Whether each path was drawn once, without conflict, against all those before it.
  [[nodiscard]] bool drawnInOneGo() const {
    return drawn_ == std::ssize(order_) && problem_.terms.guesses.empty();
  }

  void forgetPaths(Random& random);
  std::vector<Path>& paths() { return paths_; }
  Router& router() { return router_; }

 private:
  Pausable<> adoptGuess(int unit);
  [[nodiscard]] bool insideDomain(int unit);
  Pausable<bool> redraw(int unit);
  void suspect(int unit);
  bool blameAGoalOf(int unit);
  bool blameTheWorst();

  const Problem& problem_;
  Propagator& propagator_;
  std::vector<Path> paths_;
  Weights weights_;
  Router router_;
  std::vector<int> order_;    ///< The units to plan, most constrained first.
  std::deque<int> suspects_;  ///< At least one unit of every conflict.
  std::vector<bool> suspected_;
  bool guessed_ = false;  ///< It has had its chance to adopt the guesses.
  std::int64_t drawn_ = 0;
  Conflict blame_;
};

}  // namespace pincer::tactical
