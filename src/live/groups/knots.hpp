// Gets stuck walkers past each other by planning for all of them at once. They stand still while that takes,
// and then follow the plan. If there is none, a larger knot is tried, with more work.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "live/groups/knot_steps.hpp"

namespace pincer::live {

class Knots {
 public:
  /// Asks for a plan that gets the unit past `other`, who may be nobody. Returns whether one will be sought.
  /// As a `lastResort` it may have to wait its turn, and so should ask again.
  bool appeal(const Board& board, Walkers& walkers, int unit, int other, bool lastResort);
  /// Whether it stands, because no plan gets it any further. It gives up if that still holds after a while.
  bool awaitsChange(const Turn& turn, Walkers& walkers, int unit);
  /// Before other walkers step: plans within the tick's work, and steps or holds all members.
  void move(Turn& turn, Walkers& walkers);
  /// After all have stepped: lets go of the members whose part is over.
  void review(const Turn& turn, Walkers& walkers);
  [[nodiscard]] bool busy() const { return appeal_.unit != kNobody || !cases_.empty(); }

 private:
  struct Appeal {
    int unit = kNobody;
    int other = kNobody;
    bool lastResort = false;
  };

  struct Case {
    Appeal appeal;
    std::vector<Knot::Member> members;  ///< One that has been let go is nobody.
    std::shared_ptr<KnotJob> job;       ///< Until there is a plan.
    std::int64_t granted = 0;
    KnotSteps steps;
    int targets = 0;
    bool whole = false;
    bool thorough = false;  ///< If it finds no plan, no larger one is tried.
    bool ended = false;
  };

  [[nodiscard]] bool planning() const { return !cases_.empty() && cases_.back().job; }
  void open(Turn& turn, Walkers& walkers, Appeal appeal);
  void plan(Turn& turn, Walkers& walkers, Case& knot);
  void fail(const Turn& turn, Walkers& walkers, const Case& knot, Status status);
  void retry(const Walkers& walkers, Appeal appeal);

  Appeal appeal_;
  std::vector<Case> cases_;  ///< Only the last may be without a plan.
};

}  // namespace pincer::live
