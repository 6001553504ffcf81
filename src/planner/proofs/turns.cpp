#include "planner/proofs/turns.hpp"

#include <algorithm>
#include <iterator>

#include "grid/spans.hpp"
#include "planner/proofs/max_flow.hpp"
#include "scenario/limits.hpp"

namespace pincer::proofs {
namespace {

/// From one beat to that many later, at the least.
std::int64_t turnsFor(BeatClock pace, std::int64_t beats) {
  return beats * pace.rate / pace.speed;
}

}  // namespace

Turns::Turns(const Facts& facts, const Journey& journey)
    : facts_(facts),
      journey_(journey),
      movement_(facts.context.movement()),
      tiles_(facts.context.tiles()),
      fields_(movement_, tiles_, facts.budget) {
  for (const Trip& trip : journey.trips) {
    trips_.push_back(&trip);
    if (trip.pace.speed * fastest_.rate > fastest_.speed * trip.pace.rate) fastest_ = trip.pace;
  }
  std::ranges::stable_sort(trips_, {}, &Trip::due);
  // Only the start has a place in the doors' timetables.
  for (const Door& door : facts.scenario.doors) {
    if (journey.event == kStart && !door.closed.empty()) doors_.emplace(door.cell, &door);
  }
}

Stream Turns::hurried() const {
  Stream stream;
  std::ranges::copy_if(trips_, std::back_inserter(stream), [&](const Trip* trip) {
    return (trip->due != kOpen || !doors_.empty()) && intersection(trip->from, trip->to).empty();
  });
  return stream;
}

const TileSet& Turns::maskOf(int unit, const std::vector<Cell>& gap) {
  const auto [entry, fresh] = masks_.try_emplace({facts_.territories.numberOf(unit), gap});
  if (!fresh) return entry->second;
  requireRoom(std::ssize(masks_) * 4 * tiles_.count());
  TileSet& mask = entry->second = tiles_.cut(facts_.territories.of(unit));
  for (const Cell cell : gap) {
    if (const Vertex vertex = tiles_.vertexOf(cell); has(mask, vertex)) flip(mask[tileOf(vertex)], vertex);
  }
  facts_.budget.spend(std::int64_t{50} * tiles_.count());
  return mask;
}

/// The first turn by which it can have had that many beats on its way.
std::int64_t Turns::turnAfter(const Trip& trip, std::int64_t beats) const {
  if (beats == 0 || beats >= kNever) return beats == 0 ? 0 : kOpen;
  if (journey_.event == kStart) return trip.pace.tickOf(beats);
  return trip.leaves + 1 + turnsFor(trip.pace, beats - 1);
}

Pausable<std::int64_t> Turns::arrivalOf(const Trip& trip, const std::vector<Cell>& gap) {
  fields_.makeRoom();
  const Nearest nearest = co_await fields_.nearest(fields_.to(trip.to, maskOf(trip.unit, gap)), trip.from);
  co_return turnAfter(trip, nearest.beats);
}

Access Turns::accessTo(Cell cell, const Trip& trip, int fromStart, int toGoal) const {
  Access access{cell, turnAfter(trip, fromStart), toGoal >= kNever ? -1 : trip.due};
  if (toGoal > 0 && toGoal < kNever && trip.due != kOpen) {
    access.last -= turnsFor(trip.pace, toGoal + movement_.beatsOn(cell) - 1);
  }
  return access;
}

/// From the turn in which one unit steps onto the cell to that in which the next one can.
std::int64_t Turns::headwayAt(Cell cell) const {
  return turnsFor(fastest_, movement_.beatsOn(cell) - 1 + journey_.berth);
}

/// Calls `visit(turn)` for the first usable turn in each stretch of `headway` turns since `origin`, for up
/// to `most` of them. Returns how many, or `most` if it cannot tell.
template <typename Visit>
int Turns::forSlots(const Access& access, const Door* door, std::int64_t origin, std::int64_t headway,
                    int most, const Visit& visit) const {
  int count = 0;
  for (std::int64_t turn = access.first; turn <= access.last && turn != kOpen && count < most;) {
    const std::int64_t tick = journey_.turns.tickOf(turn);
    facts_.budget.spend(door == nullptr ? 2 : 60);
    if (door != nullptr && shutThroughout(*door, {kStart, tick, kOpen}, facts_.scenario.rate)) break;
    if (door != nullptr && tick > limits::kLastTick) return most;
    if (door != nullptr && closedAt(*door, static_cast<int>(tick), facts_.scenario.rate)) {
      ++turn;
      continue;
    }
    visit(turn);
    ++count;
    turn += headway - (turn - origin) % headway;
  }
  return count;
}

const Door* Turns::doorAt(Cell cell) const {
  const auto door = doors_.find(cell);
  return door == doors_.end() ? nullptr : door->second;
}

int Turns::capacityOf(const Access& access, int most) const {
  const std::int64_t headway = headwayAt(access.cell);
  if (const Door* door = doorAt(access.cell)) {
    return forSlots(access, door, access.first, headway, most, [](std::int64_t) {});
  }
  return static_cast<int>(std::min<std::int64_t>(most, (access.last - access.first) / headway + 1));
}

/// It is plainer to count all whom the rules of the stuck units send that way, and not just those.
Proof Turns::proofOf(const std::vector<Claim>& claims, const std::vector<const Claim*>& stuck,
                     int slots) const {
  Proof proof{.when = {journey_.event, kOpen, 0}};
  std::vector<Cell> used;
  for (const Claim* claim : stuck) {
    const int rule = claim->trip->rule;
    if (std::ranges::count(proof.rules, rule) == 0) proof.rules.push_back(rule);
    for (const Access& access : claim->accesses) {
      if (access.any()) used.push_back(access.cell);
    }
    const std::int64_t due = facts_.chronology.since(journey_.event, facts_.chronology.onsetOf(rule)).to;
    proof.when = {journey_.event, std::min(proof.when.from, due), std::max(proof.when.to, due)};
  }
  for (const Claim& claim : claims) {
    if (std::ranges::count(proof.rules, claim.trip->rule) > 0) proof.units.push_back(claim.trip->unit);
  }
  if (slots > 0) proof.room = slots + static_cast<int>(proof.units.size() - stuck.size());
  proof.cells = spansOf(std::move(used));
  return proof;
}

/// Two units that take a cell within one headway would be on it together.
Finding Turns::match(const std::vector<Claim>& claims, std::optional<std::int64_t> visit) {
  std::map<Cell, std::int64_t> origins;
  for (const Claim& claim : claims) {
    for (const Access& access : claim.accesses) {
      std::int64_t& origin = origins.try_emplace(access.cell, kOpen).first->second;
      origin = std::min(origin, access.first);
    }
  }
  const auto plenty = static_cast<int>(claims.size());
  const Layout& layout = facts_.layout;
  const std::int64_t cells = std::int64_t{layout.width} * layout.height;
  std::vector<const Claim*> claimants;
  std::vector<std::vector<std::int64_t>> options;
  for (const Claim& claim : claims) {
    std::vector<std::int64_t> slots;
    int count = 0;
    for (const Access& access : claim.accesses) {
      const std::int64_t headway = visit.value_or(headwayAt(access.cell));
      const std::int64_t origin = origins[access.cell];
      const Door* door = visit ? nullptr : doorAt(access.cell);
      count += forSlots(access, door, origin, headway, plenty - count, [&](std::int64_t turn) {
        slots.push_back((turn - origin) / headway * cells + access.cell.y * layout.width + access.cell.x);
      });
    }
    co_await facts_.budget.pause();
    if (count == plenty) continue;
    claimants.push_back(&claim);
    options.push_back(std::move(slots));
  }
  const std::optional<Shortage> shortage = co_await shortageAmong(options, facts_.budget);
  if (!shortage) co_return std::nullopt;
  std::vector<const Claim*> stuck;
  stuck.reserve(shortage->claimants.size());
  for (const int claimant : shortage->claimants) stuck.push_back(claimants[claimant]);
  Proof proof = proofOf(claims, stuck, static_cast<int>(shortage->slots.size()));
  proof.kind = visit ? Proof::Kind::Visits : Proof::Kind::Gap;
  co_return proof;
}

}  // namespace pincer::proofs
