#include "planner/crowd/draft.hpp"

#include <algorithm>

namespace pincer::crowd {

Draft::Draft(const Crowd& crowd, Fields& fields, Random& random, std::vector<Route> routes, int lastTick)
    : crowd_(crowd),
      timetable_(crowd, lastTick),
      router_(crowd, fields, random, lastTick + 1),
      routes_(std::move(routes)) {
  const int ticks = timetable_.ticks();
  tactical::requireRoom(std::int64_t{ticks} * crowd.size());
  roster_.resize(ticks * crowd.size());
  for (Lifted& lifted : lifted_) lifted.route.reserve(ticks);
  for (int unit = 0; unit < crowd.size(); ++unit) {
    const Walker& walker = crowd.walkers[unit];
    Route& route = routes_[unit];
    if (!walker.free()) {
      route = walker.given;
      continue;
    }
    if (!route.empty() && route.size() < walker.given.size()) {
      route.resize(walker.given.size(), {route.back().spot});
    }
    if (!crowd.serves(unit, route, lastTick) || !timetable_.admits(route, walker.setOut() + 1)) route.clear();
    route.reserve(ticks);
    toggle(unit, route, ticks);
    enrol(unit, ticks);
  }
}

void Draft::toggle(int unit, const Route& route, int end) {
  if (route.empty()) return;
  timetable_.toggle(route, crowd_.walkers[unit].setOut() + 1, end);
}

void Draft::enrol(int unit, int end) {
  const Route& route = routes_[unit];
  for (int tick = crowd_.walkers[unit].setOut(); tick < end; ++tick) {
    roster_[tick * crowd_.size() + unit] = route.empty() ? kNowhere : spotAt(route, tick);
  }
}

int Draft::blockerOf(Stop stop, int tick) const {
  if (!timetable_.taken(stop.spot, tick)) {
    if (!timetable_.barred(stop, tick)) return kNobody;
    --tick;
  }
  const Spot spot = stop.spot;
  const int units = crowd_.size();
  const Spot* row = &roster_[tick * units];
  // At most one matches, and a sum compiles to vector instructions where a search does not.
  int sum = 0;
  for (int unit = 0; unit < units; ++unit) sum += row[unit] == spot ? unit + 1 : 0;
  crowd_.budget().spend(10 + units / 6);
  return sum - 1;
}

Draft::Lifted& Draft::liftedOf(int unit) {
  return *std::ranges::find(lifted_, unit, &Lifted::unit);
}

void Draft::lift(int unit, int end) {
  Lifted& lifted = lifted_[liftedCount_++];
  lifted.unit = unit;
  lifted.end = end;
  lifted.drawn = false;
  toggle(unit, routes_[unit], end);
  crowd_.budget().spend(std::int64_t{2} * timetable_.workPerRead() * end);
}

int Draft::redraw(int unit, int latest) {
  Lifted& lifted = liftedOf(unit);
  lifted.drawn = router_.route(unit, timetable_, latest, lifted.end, lifted.route);
  if (!lifted.drawn) return kNever;
  toggle(unit, lifted.route, lifted.end);
  crowd_.budget().spend(std::int64_t{timetable_.workPerRead()} * lifted.end);
  return costOf(lifted.route);
}

bool Draft::putBack(int unit) {
  Lifted& lifted = liftedOf(unit);
  lifted.drawn =
      !routes_[unit].empty() && timetable_.admits(routes_[unit], crowd_.walkers[unit].setOut() + 1);
  if (!lifted.drawn) return false;
  lifted.route = routes_[unit];
  toggle(unit, lifted.route, lifted.end);
  return true;
}

void Draft::keep() {
  for (Lifted& lifted : std::span(lifted_.data(), std::exchange(liftedCount_, 0))) {
    if (!lifted.drawn) lifted.route.clear();
    std::swap(routes_[lifted.unit], lifted.route);
    enrol(lifted.unit, lifted.end);
  }
}

void Draft::undo() {
  for (const Lifted& lifted : std::span(lifted_.data(), std::exchange(liftedCount_, 0))) {
    if (lifted.drawn) toggle(lifted.unit, lifted.route, lifted.end);
    toggle(lifted.unit, routes_[lifted.unit], lifted.end);
  }
}

}  // namespace pincer::crowd
