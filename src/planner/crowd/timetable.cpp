#include "planner/crowd/timetable.hpp"

#include <algorithm>

namespace pincer::crowd {
namespace {

constexpr std::int64_t kMostPlanes = (std::int64_t{320} << 20) / sizeof(Bits);
constexpr std::int64_t kPlanesInCache = (std::int64_t{8} << 20) / sizeof(Bits);

}  // namespace

bool Timetable::fits(const Crowd& crowd, int lastTick) {
  return std::int64_t{crowd.tiles.count()} * (lastTick + 1) * (1 + crowd.tiles.directions()) <= kMostPlanes;
}

Timetable::Timetable(const Crowd& crowd, int lastTick)
    : crowd_(crowd), ticks_(lastTick + 1), planes_(1 + crowd.tiles.directions()) {
  if (!fits(crowd, lastTick)) throw Stopped(Stopped::Cause::Size);
  bits_.resize((crowd.tiles.count() * ticks_ + kTicksAhead) * planes_);
  workPerRead_ = std::ssize(bits_) > kPlanesInCache ? 12 : 6;
  crowd.budget().spend(10 * std::ssize(bits_));
  for (const Walker& walker : crowd.walkers) {
    toggle(walker.given, 0, walker.free() ? walker.setOut() + 1 : ticks_);
  }
  for (const Door& door : crowd.world.scenario().doors) {
    const Spot spot = crowd.tiles.spotOf(door.cell);
    for (const int tick : crowd.world.closedTicks(door, lastTick)) add(*planesAt(spot, tick), spot);
  }
}

bool Timetable::admits(const Route& route, int first) const {
  crowd_.budget().spend(std::int64_t{3} * ticks_);
  for (int tick = first; tick < ticks_; ++tick) {
    if (taken(spotAt(route, tick), tick) || (tick < std::ssize(route) && barred(route[tick], tick))) {
      return false;
    }
  }
  return true;
}

void Timetable::toggle(const Route& route, int first, int end) {
  const int moving = std::min(end, static_cast<int>(route.size()));
  for (int tick = first; tick < moving; ++tick) {
    const Stop stop = route[tick];
    flip(*planesAt(stop.spot, tick), stop.spot);
    if (stop.back == kStay) continue;
    const Spot from = route[tick - 1].spot;
    const int direction = opposite(stop.back);
    flip(planesAt(from, tick)[1 + direction], from);
    if (direction < kStraightSteps) continue;
    const Spot across = crowd_.tiles.step(from, direction & 1);
    const Spot along = crowd_.tiles.step(from, direction >> 1);
    flip(planesAt(across, tick)[1 + (direction ^ 1)], across);
    flip(planesAt(along, tick)[1 + (direction ^ 2)], along);
  }
  const Spot rest = route.back().spot;
  for (int tick = std::max(first, moving); tick < end; ++tick) flip(*planesAt(rest, tick), rest);
}

}  // namespace pincer::crowd
