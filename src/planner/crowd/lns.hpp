// Large-neighbourhood search (Li, Chen, Harabor, Stuckey and Koenig, 2021): take a few paths out, draw them
// again one after the other, and keep the result unless it is worse. When that stops paying, it anneals.
#pragma once

#include "planner/crowd/working_plan.hpp"

namespace pincer::crowd {

class Lns {
 public:
  /// `rests` has a lower bound on each unit's cost. It begins with the paths of `best`, and keeps its best
  /// there.
  Lns(const Crowd& crowd, TileFields& fields, Random& random, const std::vector<int>& rests,
      std::vector<TilePath>& best, int lastTick);

  /// Whether there is anything to gain.
  [[nodiscard]] bool delayed() const { return leastDelay_ > 0; }

  /// Tries one neighbourhood, without allocating, and returns by how much the best paths have become
  /// cheaper.
  std::int64_t tryOne();

 private:
  enum class Choice : std::uint8_t { InTheWay, Nearby };

  /// A way to make a neighbourhood, and how it has paid lately.
  struct Recipe {
    Choice choice = Choice::InTheWay;
    int size = 0;
    std::int64_t gain = 0;
    std::int64_t work = 0;
    std::int64_t weight = 0;
  };

  [[nodiscard]] int delayOf(int unit) const { return costs_[unit] - rests_[unit]; }
  int pickDelayed();
  Recipe& pickRecipe();
  void reweigh();
  void addInTheWay(int unit, int size, Neighbourhood& group);
  void addNearby(int unit, int size, Neighbourhood& group);
  int drawLeeway();
  int redraw(const Neighbourhood& group, int leeway);
  std::int64_t keepIfBest();

  const Crowd& crowd_;
  TileFields& fields_;
  Random& random_;
  const std::vector<int>& rests_;
  std::vector<TilePath>& best_;
  WorkingPlan working_;
  std::vector<int> costs_;
  std::vector<int> changed_;  ///< The units whose paths may differ from the best.
  std::vector<bool> hasChanged_;
  std::int64_t delay_ = 0;  ///< By how much the paths cost more than the bounds.
  std::int64_t leastDelay_ = 0;
  std::vector<Recipe> recipes_;
  std::int64_t tries_ = 0;
  std::int64_t gainedAt_ = 0;
  std::int64_t heatedAt_ = 0;
};

}  // namespace pincer::crowd
