#include "planner/crowd/repair.hpp"

#include <algorithm>

#include "planner/crowd/working_plan.hpp"

namespace pincer::crowd {
namespace {

/// Tries without a new low in the number of units that lack a path.
constexpr int kMostTries = 3000;

class Repairer {
 public:
  Repairer(const Crowd& crowd, TileFields& fields, Random& random, std::vector<TilePath> paths, int lastTick)
      : crowd_(crowd),
        random_(random),
        lastTick_(lastTick),
        working_(crowd, fields, random, std::move(paths), lastTick),
        scout_(crowd, fields, random, lastTick + 1) {
    for (int unit = 0; unit < crowd.size(); ++unit) {
      if (working_.paths()[unit].empty()) missing_.push_back(unit);
    }
  }

  Pausable<bool> run() {
    const std::vector<int> unplanned = std::exchange(missing_, {});
    for (const int unit : unplanned) {
      if (!drawAlone(unit)) missing_.push_back(unit);
      co_await crowd_.budget().pause();
    }
    if (missing_.empty()) co_return true;
    const ReservationTable bare(crowd_, lastTick_);
    std::size_t fewest = missing_.size();
    for (int tries = 0; !missing_.empty() && tries < kMostTries; ++tries) {
      std::swap(missing_[random_.below(static_cast<int>(missing_.size()))], missing_.back());
      if (!scout_.find(missing_.back(), bare, lastTick_, lastTick_ + 1, ideal_)) co_return false;
      drawAmong(blockersOfIdealPath());
      co_await crowd_.budget().pause();
      if (missing_.size() < fewest) tries = 0;
      fewest = std::min(fewest, missing_.size());
    }
    const bool whole = missing_.empty();
    co_return whole;
  }

  [[nodiscard]] const std::vector<TilePath>& paths() const { return working_.paths(); }

 private:
  bool drawAlone(int unit) {
    working_.lift(unit, lastTick_ + 1);
    const bool drawn = working_.redraw(unit, lastTick_) != kNever;
    working_.keep();
    return drawn;
  }

  /// Some of those in the way of the path that the last missing unit would take by itself.
  Neighbourhood blockersOfIdealPath() {
    blockers_.clear();
    for (int tick = crowd_.members[missing_.back()].setOut() + 1; tick <= lastTick_; ++tick) {
      const int blocker =
          working_.blockerOf(tick < std::ssize(ideal_) ? ideal_[tick] : Stop{ideal_.back().vertex}, tick);
      if (blocker != kNobody) blockers_.push_back(blocker);
    }
    Neighbourhood group;
    const int size = 1 + random_.below(Neighbourhood::kMost - 1);
    // A unit is most often hemmed in right at its start, or kept from resting.
    const int from = random_.below(3);
    if (from == 1) std::ranges::reverse(blockers_);
    for (int index = 0; index < std::ssize(blockers_) && group.size() < size; ++index) {
      group.add(blockers_[from == 2 ? random_.below(static_cast<int>(blockers_.size())) : index]);
    }
    group.shuffle(random_, 0);
    return group;
  }

  /// Plans the last missing unit before the group. One of them may go missing in its place.
  void drawAmong(const Neighbourhood& group) {
    const int unit = missing_.back();
    working_.lift(unit, lastTick_ + 1);
    for (const int other : group) working_.lift(other, lastTick_ + 1);
    if (working_.redraw(unit, lastTick_) == kNever) return working_.undo();
    Neighbourhood displaced;
    for (const int other : group) {
      if (!working_.putBack(other)) displaced.add(other);
    }
    int lost = kNobody;
    for (const int other : displaced) {
      if (working_.redraw(other, lastTick_) == kNever && std::exchange(lost, other) != kNobody) {
        return working_.undo();
      }
    }
    working_.keep();
    missing_.pop_back();
    if (lost != kNobody) missing_.push_back(lost);
  }

  const Crowd& crowd_;
  Random& random_;
  int lastTick_;
  WorkingPlan working_;
  SpaceTimeSearch scout_;
  std::vector<int> missing_;
  TilePath ideal_;
  std::vector<int> blockers_;
};

}  // namespace

Pausable<bool> repair(const Crowd& crowd, TileFields& fields, Random& random, std::vector<TilePath>& paths,
                      int lastTick) {
  Repairer repairer(crowd, fields, random, std::move(paths), lastTick);
  const bool whole = co_await repairer.run();
  paths = repairer.paths();
  co_return whole;
}

}  // namespace pincer::crowd
