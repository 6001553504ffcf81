#include "live/groups/standoffs.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "live/groups/corridors.hpp"

namespace pincer::live {
namespace {

using Kind = Event::Kind;
using State = Walker::State;
using Tier = Rank::Tier;

/// A beat without progress adds one of the first two to a unit's stall. It insists at the third.
constexpr int kStallInAQueue = 1;
constexpr int kStallOtherwise = 8;
constexpr int kMostStall = Walker::kMostStall;
/// It gives up when it has been the most urgent in sight for this long, or has tried this many passes.
constexpr int kHopelessStall = 64 * kMostStall;
constexpr int kMostPasses = 64;
constexpr int kStepsClaimed = Walker::kStepsClaimed;
constexpr int kSlowestGround = 9;

}  // namespace

Rank Standoffs::rankOf(int unit) const {
  const Walker& walker = walkers_[unit];
  const int left = walker.way().left();
  if (board_.trapped(unit)) return {Tier::Trapped, 0, 0, unit};
  if (const int helps = walker.retreat.helps; helps != kNobody) {
    return {Tier::Claiming, walkers_[helps].claim.since, 2 * helps, unit};
  }
  if (walker.insists()) return {Tier::Claiming, walker.claim.since, 2 * unit + 1, unit};
  if (!walker.going()) return {Tier::Returning, 0, left, unit};
  if (left == 1) return {Tier::LastStep, walker.squad, left, unit};
  return {narrow(board_.graph(), board_.vertex(unit)) ? Tier::InCorridor : Tier::Going, walker.squad, left,
          unit};
}

void Standoffs::actFor(int unit) {
  inherited_ = unit != kNobody && walkers_[unit].insists() ? walkers_[unit].claim.since - 1 : board_.tick();
}

void Standoffs::stall(int unit, int other) {
  Walker& walker = walkers_[unit];
  if (other == kNobody || walker.way().empty() || walker.retreating() || walker.helper != kNobody) return;
  const Walker& cause = walkers_[other];
  // One that walks back to its place lets those with orders pass.
  if (!walker.going() && cause.going() && !walker.insists() && inherited_ == board_.tick()) return;
  if (walker.insists() && (cause.insists() || cause.retreating()) && rankOf(other) < rankOf(unit)) return;
  walker.progress.stalled += walkers_.mates(unit, other) ? kStallInAQueue : kStallOtherwise;
  if (walker.progress.stalled < kMostStall) return;
  if (walker.state == State::Idle ||
      (walker.progress.stalled >= kHopelessStall && cause.state != State::Absent)) {
    return walkers_.giveUp(turn_, unit, other);
  }
  if (!walker.insists()) walker.claim = {board_.tick(), walker.progress.fewestLeft - kStepsClaimed};
}

bool Standoffs::resolve(int unit, int other) {
  const Walker& walker = walkers_[unit];
  if (walkers_.mates(unit, other) && !walker.desperate()) return false;
  const bool stuck = walker.insists() && walker.progress.stalled >= (2 + walker.progress.passes) * kMostStall;
  const bool must = mustChangePlaces(board_, walkers_, unit, other);
  return (stuck || must) && changePlaces(unit, other, must);
}

bool Standoffs::changePlaces(int unit, int other, bool untilTheGoal) {
  Walker& walker = walkers_[unit];
  const int attempt = ++walker.progress.passes;
  if (!walker.going()) ++walker.setbacks;
  if (attempt > kMostPasses || walker.state == State::Idle ||
      (!walker.going() && walker.setbacks > Walker::kMostSetbacks)) {
    walkers_.giveUp(turn_, unit, other);
    return true;
  }
  int runner = other;
  int helped = unit;
  std::optional<Way> way = wayToJunction(board_, walkers_, runner, helped, attempt);
  if (!way) {
    std::swap(runner, helped);
    way = wayToJunction(board_, walkers_, runner, helped, attempt);
  }
  if (!way) {
    if (!walker.going()) walkers_.giveUp(turn_, unit, other);
    walker.progress.passes = walker.going() && walker.progress.stalled < kMostStall ? attempt - 1 : attempt;
    return !walker.going();
  }
  const int since = std::min(walker.insists() ? walker.claim.since : board_.tick(), inherited_);
  walkers_.callOffRetreats(unit);
  walkers_.callOffRetreats(other);
  const int beats = (way->size() + kStepsClaimed) * (board_.graph().hasSlowGround() ? kSlowestGround : 2);
  walkers_[runner].retreat = {helped, board_.tick() + beats * board_.scenario().rate, std::move(*way)};
  walkers_[runner].claim = {};
  walkers_[helped].helper = runner;
  walkers_[helped].claim = {since, untilTheGoal ? 0 : walkers_[helped].way().left() - kStepsClaimed, true};
  turn_.tell({.kind = Kind::Yield,
              .unit = runner,
              .phrase = "{unit} and {other} cannot pass here, so they go to the junction at {cell}.",
              .other = helped,
              .cell = board_.graph().cellOf(walkers_[runner].way()[walkers_[runner].way().size() - 2]),
              .line = walkers_[runner].line});
  traffic_.step(runner, walkers_[runner].way().next());
  for (const int party : {unit, other}) {
    if (!traffic_.settled(party)) traffic_.hold(party);
  }
  return true;
}

}  // namespace pincer::live
