#include "planner/proofs/corridors.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "grid/spans.hpp"

namespace pincer::proofs {
namespace {

/// The cells after `cell` in that direction, up to the first that does not have just one way on. On a ring,
/// it stops when it is back.
std::vector<Cell> runFrom(Cell cell, int direction, const MovementClass& movement) {
  for (std::vector<Cell> run{cell + kSteps[direction]};; run.push_back(run.back() + kSteps[direction])) {
    const unsigned onward = movement.exits(run.back()) & ~(1U << opposite(direction));
    if (!std::has_single_bit(onward) || run.back() == cell) return run;
    direction = std::countr_zero(onward);
  }
}

/// With the junction at either end. Empty unless the cell is in one.
std::vector<Cell> corridorThrough(Cell cell, const MovementClass& movement) {
  const unsigned exits = movement.exits(cell);
  if (std::popcount(exits) != 2) return {};
  std::vector<Cell> cells = runFrom(cell, std::countr_zero(exits), movement);
  std::ranges::reverse(cells);
  cells.push_back(cell);
  for (const Cell next : runFrom(cell, std::countr_zero(exits & (exits - 1)), movement)) {
    cells.push_back(next);
  }
  return cells;
}

}  // namespace

int depthOf(Cell cell, const MovementClass& movement) {
  const unsigned exits = movement.exits(cell);
  return std::has_single_bit(exits)
             ? static_cast<int>(runFrom(cell, std::countr_zero(exits), movement).size())
             : 0;
}

Finding byOncoming(Cell cell, const Stream& trips, const Facts& facts, Turns& turns) {
  const MovementClass& movement = facts.context.movement();
  std::vector<Cell> corridor = corridorThrough(cell, movement);
  // A cut is as likely to fall on the junction before it.
  forDirections(corridor.empty() ? movement.exits(cell) : 0, [&](int direction) {
    std::vector<Cell> beside = corridorThrough(cell + kSteps[direction], movement);
    if (beside.size() > corridor.size()) corridor = std::move(beside);
  });
  if (corridor.empty()) co_return std::nullopt;
  const std::size_t half = (corridor.size() - 1) / 2;
  const std::vector<Cell> middle(1, corridor[half]);
  Proof proof{.kind = Proof::Kind::Oncoming,
              .cells = spansOf(std::vector(corridor.begin() + 1, corridor.end() - 1))};
  BeatFields& fields = turns.fields();
  Access all{middle[0], kOpen, 0};
  std::set<bool> directions;
  for (const Trip* trip : trips) {
    const bool outside =
        intersection(trip->from, proof.cells).empty() && intersection(trip->to, proof.cells).empty();
    if (!outside || trip->due == kOpen || sizeOf(trip->from) > 1 ||
        std::ranges::count(proof.units, trip->unit) > 0) {
      continue;
    }
    const std::int64_t round = co_await turns.arrivalOf(*trip, middle);
    if (round != kOpen) continue;
    BeatField& origin = fields.to(trip->from, turns.maskOf(trip->unit));
    const int toFront = co_await fields.measure(origin, corridor.front());
    const int toBack = co_await fields.measure(origin, corridor.back());
    const int fromStart = co_await fields.measure(origin, middle[0]);
    const int toGoal = co_await fields.measure(fields.to(trip->to, turns.maskOf(trip->unit)), middle[0]);
    const Access access = turns.accessTo(middle[0], *trip, fromStart, toGoal);
    if (!access.any()) continue;
    all = {middle[0], std::min(all.first, access.first), std::max(all.last, access.last)};
    directions.insert(toFront < toBack);
    proof.units.push_back(trip->unit);
  }
  const std::int64_t needed = std::ssize(proof.units) + 2 * static_cast<std::int64_t>(half);
  if (directions.size() < 2 || needed <= all.last - all.first + 1) co_return std::nullopt;
  co_return proof;
}

}  // namespace pincer::proofs
