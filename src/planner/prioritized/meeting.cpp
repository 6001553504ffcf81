#include "planner/prioritized/meeting.hpp"

#include <algorithm>
#include <utility>

namespace pincer::prioritized {

Pausable<Stand> walkTo(BeatFields& fields, const Actor& actor, Stand from, Spans cells) {
  BeatField& field = fields.to(std::move(cells), *actor.mask);
  const int beats = co_await fields.measure(field, from.cell);
  if (beats == kNever) co_return Stand{};
  co_return Stand{fields.descent(field, from.cell).back(), actor.after(from.tick, beats)};
}

Pausable<Stand> intercept(const Mission& mission, BeatFields& fields, const Placed& placed,
                          const Actor& actor, Stand from, const Constraint& constraint, Ticks window,
                          int spare) {
  BeatField& field = fields.to(from.cell, *actor.mask);
  const int partner = constraint.partner;
  const int closing = static_cast<int>(1 + mission.actors[partner].clock.speed / actor.clock.speed);
  for (int tick = std::max(window.first, from.tick); tick <= window.last;) {
    const Cell other = placed.at(partner, tick);
    if (constraint.offsets->has(from.cell - other)) co_return Stand{from.cell, tick};
    const Spans cells = mission.cellsOf(constraint, other);
    const Nearest nearest = co_await fields.nearest(field, cells);
    const int arrival = std::min(kNever, actor.after(from.tick, nearest.beats) + spare);
    if (arrival <= tick) co_return Stand{nearest.cell, tick};
    if (tick >= placed.lastStep(partner)) {
      co_return arrival <= window.last ? Stand{nearest.cell, arrival} : Stand{};
    }
    // The two close in at their joint speed, unless the partner comes near through a wall.
    const int skipped = arrival == kNever ? 1 : (arrival - tick) / (2 * closing);
    tick += std::clamp(skipped, 1, std::max(1, (window.last - tick + 1) / 2));
  }
  co_return Stand{};
}

Pausable<> meet(const Mission& mission, BeatFields& fields, const Actor& first, Stand& firstStand, bool free,
                const Actor& second, Stand& secondStand, const Constraint& constraint, int berth) {
  BeatField& field = fields.to(secondStand.cell, *second.mask);
  const int apart = free ? co_await fields.measure(field, firstStand.cell) : kNever;
  std::vector<Cell> way{firstStand.cell};
  if (apart != kNever) way = fields.descent(field, firstStand.cell);

  std::pair<Stand, Stand> best;
  const auto rank = [](const std::pair<Stand, Stand>& stands) {
    return std::pair(std::max(stands.first.tick, stands.second.tick), stands.first.tick);
  };
  // The further the first walks, the sooner the second is there, so bisection finds where they are level.
  const int steps = static_cast<int>(way.size()) - 1;
  int low = firstStand.tick > secondStand.tick ? std::min(berth, steps) : 0;
  int high = firstStand.tick < secondStand.tick ? std::max(steps - berth, 0) : steps;
  for (int at = low; low <= high; at = (low + high) / 2) {
    const Spans cells = mission.cellsOf(constraint, way[at]);
    const Nearest nearest = co_await fields.nearest(field, cells);
    const int walked = at == 0 ? 0 : apart - field.at(mission.tiles.vertexOf(way[at]));
    const std::pair stands(Stand{way[at], first.after(firstStand.tick, walked)},
                           Stand{nearest.cell, second.after(secondStand.tick, nearest.beats)});
    if (rank(stands) < rank(best)) best = stands;
    if (nearest.beats == 0 || stands.first.tick >= stands.second.tick) {
      high = at - 1;
    } else {
      low = at + 1;
    }
  }
  firstStand = best.first;
  secondStand = best.second;
}

}  // namespace pincer::prioritized
