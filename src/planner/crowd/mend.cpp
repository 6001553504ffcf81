#include "planner/crowd/mend.hpp"

#include <algorithm>

#include "planner/crowd/draft.hpp"

namespace pincer::crowd {
namespace {

/// Tries without a new low in the number of units that lack a route.
constexpr int kRepairTries = 3000;

class Mender {
 public:
  Mender(const Crowd& crowd, Fields& fields, Random& random, std::vector<Route> routes, int lastTick)
      : crowd_(crowd),
        random_(random),
        lastTick_(lastTick),
        draft_(crowd, fields, random, std::move(routes), lastTick),
        scout_(crowd, fields, random, lastTick + 1) {
    for (int unit = 0; unit < crowd.size(); ++unit) {
      if (draft_.routes()[unit].empty()) missing_.push_back(unit);
    }
  }

  bool run() {
    std::erase_if(missing_, [&](int unit) { return drawAlone(unit); });
    if (missing_.empty()) return true;
    const Timetable bare(crowd_, lastTick_);
    std::size_t fewest = missing_.size();
    for (int tries = 0; !missing_.empty() && tries < kRepairTries; ++tries) {
      std::swap(missing_[random_.below(static_cast<int>(missing_.size()))], missing_.back());
      if (!scout_.route(missing_.back(), bare, lastTick_, lastTick_ + 1, wish_)) return false;
      drawAmong(blockersOfTheWish());
      if (missing_.size() < fewest) tries = 0;
      fewest = std::min(fewest, missing_.size());
    }
    return missing_.empty();
  }

  [[nodiscard]] const std::vector<Route>& routes() const { return draft_.routes(); }

 private:
  bool drawAlone(int unit) {
    draft_.lift(unit, lastTick_ + 1);
    const bool drawn = draft_.redraw(unit, lastTick_) != kNever;
    draft_.keep();
    return drawn;
  }

  /// Some of those in the way of the route that the last missing unit would take by itself.
  Group blockersOfTheWish() {
    blockers_.clear();
    for (int tick = crowd_.walkers[missing_.back()].setOut() + 1; tick <= lastTick_; ++tick) {
      const int blocker =
          draft_.blockerOf(tick < std::ssize(wish_) ? wish_[tick] : Stop{wish_.back().spot}, tick);
      if (blocker != kNobody) blockers_.push_back(blocker);
    }
    Group group;
    const int size = 1 + random_.below(Group::kMost - 1);
    // A unit is most often hemmed in right at its start, or kept from resting.
    const int from = random_.below(3);
    if (from == 1) std::ranges::reverse(blockers_);
    for (int index = 0; index < std::ssize(blockers_) && group.size() < size; ++index) {
      group.add(blockers_[from == 2 ? random_.below(static_cast<int>(blockers_.size())) : index]);
    }
    group.shuffle(random_, 0);
    return group;
  }

  /// Routes the last missing unit before the group. One of them may go missing in its place.
  void drawAmong(const Group& group) {
    const int unit = missing_.back();
    draft_.lift(unit, lastTick_ + 1);
    for (const int other : group) draft_.lift(other, lastTick_ + 1);
    if (draft_.redraw(unit, lastTick_) == kNever) return draft_.undo();
    Group displaced;
    for (const int other : group) {
      if (!draft_.putBack(other)) displaced.add(other);
    }
    int lost = kNobody;
    for (const int other : displaced) {
      if (draft_.redraw(other, lastTick_) == kNever && std::exchange(lost, other) != kNobody) {
        return draft_.undo();
      }
    }
    draft_.keep();
    missing_.pop_back();
    if (lost != kNobody) missing_.push_back(lost);
  }

  const Crowd& crowd_;
  Random& random_;
  int lastTick_;
  Draft draft_;
  Router scout_;
  std::vector<int> missing_;
  Route wish_;
  std::vector<int> blockers_;
};

}  // namespace

bool mend(const Crowd& crowd, Fields& fields, Random& random, std::vector<Route>& routes, int lastTick) {
  Mender mender(crowd, fields, random, std::move(routes), lastTick);
  const bool whole = mender.run();
  routes = mender.routes();
  return whole;
}

}  // namespace pincer::crowd
