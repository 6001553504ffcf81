// Lowers the cost of a crowd's plan: first by planning again with guidance, then a neighbourhood at a time.
#pragma once

#include <optional>

#include "planner/crowd/lns.hpp"

namespace pincer::crowd {

class Improver {
 public:
  /// The plan keeps these rules. The constrained units keep their paths while their tactical rules last.
  Improver(tactical::Context& context, std::span<const int> rules, const Partition& partition,
           const Plan& plan);

  /// Finds the lower bound. It comes before all else.
  Pausable<> measure();
  [[nodiscard]] std::int64_t lowerBound() const { return lowerBound_; }
  /// Of the best plan so far.
  [[nodiscard]] std::int64_t cost() const { return cost_; }
  [[nodiscard]] Plan plan() const;

  /// False when no unit that it could plan again is delayed.
  [[nodiscard]] bool mayGain() const { return stage_ != Stage::Done; }
  /// If it throws Stopped, only the plan and its cost are of any further use.
  Pausable<> step();

 private:
  enum class Stage : std::uint8_t { Guiding, Preparing, Searching, Done };

  [[nodiscard]] std::int64_t costOfAll(const std::vector<TilePath>& paths) const;
  Pausable<> tryGuidance();
  /// Returns false if there is no room for the reservation table.
  bool beginSearch();

  std::span<const int> rules_;
  const Partition& partition_;
  Crowd crowd_;
  TileFields fields_;
  Random random_;
  std::vector<int> rests_;
  std::int64_t lowerBound_ = 0;
  int lastTick_;  ///< Of the plan that it was given.
  std::vector<TilePath> best_;
  std::int64_t cost_ = 0;
  Stage stage_ = Stage::Guiding;
  std::optional<Lns> search_;
};

}  // namespace pincer::crowd
