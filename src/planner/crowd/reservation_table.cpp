#include "planner/crowd/reservation_table.hpp"

#include <algorithm>

namespace pincer::crowd {
namespace {

constexpr std::int64_t kMostPlanes = (std::int64_t{320} << 20) / sizeof(Bits);
constexpr std::int64_t kPlanesInCache = (std::int64_t{8} << 20) / sizeof(Bits);

}  // namespace

bool ReservationTable::fits(const Crowd& crowd, int lastTick) {
  return std::int64_t{crowd.tiles.count()} * (lastTick + 1) * (1 + crowd.tiles.directions()) <= kMostPlanes;
}

ReservationTable::ReservationTable(const Crowd& crowd, int lastTick)
    : crowd_(crowd), ticks_(lastTick + 1), planes_(1 + crowd.tiles.directions()) {
  if (!fits(crowd, lastTick)) throw Stopped(Stopped::Cause::Size);
  bits_.resize((crowd.tiles.count() * ticks_ + kTicksAhead) * planes_);
  workPerRead_ = std::ssize(bits_) > kPlanesInCache ? 12 : 6;
  crowd.budget().spend(10 * std::ssize(bits_));
  for (const Member& member : crowd.members) {
    toggle(member.given, 0, member.free() ? member.setOut() + 1 : ticks_);
  }
  for (const Door& door : crowd.context.scenario().doors) {
    const Vertex vertex = crowd.tiles.vertexOf(door.cell);
    for (const int tick : crowd.context.closedTicks(door, lastTick)) add(*planesAt(vertex, tick), vertex);
  }
}

bool ReservationTable::admits(const TilePath& path, int first) const {
  crowd_.budget().spend(std::int64_t{3} * ticks_);
  for (int tick = first; tick < ticks_; ++tick) {
    if (taken(vertexAt(path, tick), tick) || (tick < std::ssize(path) && barred(path[tick], tick))) {
      return false;
    }
  }
  return true;
}

void ReservationTable::toggle(const TilePath& path, int first, int end) {
  const int moving = std::min(end, static_cast<int>(path.size()));
  for (int tick = first; tick < moving; ++tick) {
    const Stop stop = path[tick];
    flip(*planesAt(stop.vertex, tick), stop.vertex);
    if (stop.back == kStay) continue;
    forOncomingSteps(
        crowd_.tiles, path[tick - 1].vertex, Vertex{stop.vertex}, opposite(stop.back),
        [&](Vertex, Vertex to, int direction) { flip(planesAt(to, tick)[1 + opposite(direction)], to); });
  }
  const Vertex rest = path.back().vertex;
  for (int tick = std::max(first, moving); tick < end; ++tick) flip(*planesAt(rest, tick), rest);
}

}  // namespace pincer::crowd
