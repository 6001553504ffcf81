#include "planner/crowd/tidy.hpp"

#include <algorithm>

#include "planner/crowd/draft.hpp"

namespace pincer::crowd {
namespace {

/// Whether it comes back to a cell on which it could have stayed.
bool hasNeedlessLoop(const Route& route, int first, const Timetable& others) {
  for (int left = first + 1; left < std::ssize(route); ++left) {
    if (route[left].back == kStay) continue;
    const Spot spot = route[left - 1].spot;
    for (int tick = left; tick < std::ssize(route) && !others.taken(spot, tick); ++tick) {
      if (route[tick].spot == spot) return true;
    }
  }
  return false;
}

/// A loop may be an errand, and stay however often it is drawn.
constexpr int kMostPasses = 8;

}  // namespace

void tidy(const Crowd& crowd, Fields& fields, Random& random, std::vector<Route>& routes) {
  const int lastTick = crowd.timeless ? lastStepOf(routes) : crowd.lastTickOf(routes);
  Draft draft(crowd, fields, random, routes, lastTick);
  if (std::ranges::any_of(draft.routes(), &Route::empty)) return;
  bool changed = true;
  for (int pass = 0; pass < kMostPasses && std::exchange(changed, false); ++pass) {
    for (int unit = 0; unit < crowd.size(); ++unit) {
      if (!crowd.walkers[unit].free()) continue;
      const int before = costOf(draft.routes()[unit]);
      draft.lift(unit, lastTick + 1);
      const bool loops =
          hasNeedlessLoop(draft.routes()[unit], crowd.walkers[unit].setOut(), draft.timetable());
      const bool better = draft.redraw(unit, before) < before + (loops ? 1 : 0);
      better ? draft.keep() : draft.undo();
      changed |= better;
    }
  }
  routes = draft.routes();
}

}  // namespace pincer::crowd
