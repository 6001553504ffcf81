#include "planner/tactical/propagator.hpp"

namespace pincer::tactical {

Propagator::Propagator(const Problem& problem)
    : problem_(problem),
      layout_(problem.world.layout()),
      budget_(problem.world.budget()),
      schedule_(problem),
      finder_(layout_, budget_),
      revisions_(problem.holds.size()),
      scratch_(layout_, 1) {
  const World& world = problem.world;
  for (int unit = 0; unit < problem.units(); ++unit) {
    const Unit& source = world.scenario().units[unit];
    const int lastLayer = problem.actors[unit].beats->lastLayer();
    Track& track = tracks_.emplace_back(world.movement(), budget_, &journal_);
    if (problem.actors[unit].frozen) {
      track.reset(problem.actors[unit].beats->byLayer(problem.terms.guesses[unit]));
    } else if (source.scripted) {
      track.reset(world.routeByBeat(source, lastLayer));
    } else {
      track.reset(source.start, lastLayer);
    }
  }
  closeDoors();
  for (int index = 0; index < std::ssize(problem.holds); ++index) {
    const Hold& hold = problem.holds[index];
    const bool timed = hold.timing == kStartOfPlan;
    tiers_[problem.couples(hold) ? 2 : timed ? 0 : 1].push_back(index);
  }
}

void Propagator::closeDoors() {
  for (const Door& door : problem_.world.scenario().doors) {
    for (const int tick : problem_.world.closedTicks(door, problem_.lastTick)) {
      budget_.spend(problem_.units());
      for (int unit = 0; unit < problem_.units(); ++unit) {
        tracks_[unit].remove(problem_.actors[unit].beats->layerAt[tick], door.cell);
      }
    }
  }
}

Propagator::Checkpoint Propagator::checkpoint() {
  budget_.spend(schedule_.words());
  return {journal_.mark(), schedule_};
}

void Propagator::restore(const Checkpoint& checkpoint) {
  journal_.undoTo(checkpoint.mark);
  schedule_ = checkpoint.schedule;
  separatedAt_ = journal_.clock();
  for (std::size_t index = 0; index < revisions_.size(); ++index) {
    revisions_[index].clock = journal_.clock();
    revisions_[index].timingVersion = schedule_.version(problem_.holds[index].timing);
  }
}

bool Propagator::sweep(int unit) {
  const bool left = tracks_[unit].sweep();
  if (listener_ != nullptr) listener_->swept(unit);
  return left;
}

bool Propagator::sweepAll() {
  for (int unit = 0; unit < problem_.units(); ++unit) {
    if (!sweep(unit)) return false;
  }
  return true;
}

bool Propagator::run() {
  if (schedule_.wipedOut() || std::ranges::any_of(tracks_, &Track::wipedOut)) return false;
  // These mask cells whatever the sets are, so once is enough, and before the first sweep is cheapest.
  if (!reviseStale(std::exchange(tiers_[0], {}), false)) return false;
  for (bool changed = true; changed;) {
    const std::int64_t before = journal_.clock();
    if (!schedule_.closeGaps(problem_.gaps) || !reviseStale(tiers_[1], true) || !sweepAll()) return false;
    if (!reviseStale(tiers_[2], true) || !sweepAll()) return false;
    if (journal_.clock() == before && !separate()) return false;
    changed = journal_.clock() != before;
  }
  return true;
}

bool Propagator::reviseStale(const std::vector<int>& holds, bool sweepFirst) {
  budget_.spend(std::ssize(holds) * 2);
  for (const int index : holds) {
    const Relation& relation = problem_.holds[index].relation;
    if (sweepFirst && !(sweep(relation.subject) && (relation.other == kNobody || sweep(relation.other)))) {
      return false;
    }
    const bool left = revise(index);
    if (listener_ != nullptr) listener_->revised(problem_.holds[index]);
    if (!left) return false;
  }
  return true;
}

bool Propagator::revise(int index) {
  const Hold& hold = problem_.holds[index];
  const Relation& relation = hold.relation;
  const Revision last = revisions_[index];
  const int version = schedule_.version(hold.timing);
  const bool retimed = version != last.timingVersion;
  const bool moved = tracks_[relation.subject].changedAt() > last.clock ||
                     (relation.other != kNobody && tracks_[relation.other].changedAt() > last.clock);
  if (!retimed && !moved) return true;

  const std::int64_t before = journal_.clock();
  if (!schedule_.decided(hold.timing) && !requireSometime(hold)) return false;
  const bool narrowed = schedule_.version(hold.timing) != version;
  if (!enforce(hold, retimed || narrowed ? 0 : last.clock)) return false;
  // A timing's change is a change too: it must bring the other holds that share it back for another round.
  if (narrowed) journal_.tick();
  // Where a layer of one unit faces several of the other, or several relations, what this pass removed may
  // matter to its earlier ticks.
  const bool uneven =
      problem_.couples(hold) &&
      (!relation.steady || problem_.actors[relation.subject].beats != problem_.actors[relation.other].beats);
  revisions_[index] = {uneven ? before : journal_.clock(), schedule_.version(hold.timing)};
  return true;
}

const Word* Propagator::supported(const Relation& relation, int unit, int tick) {
  const int layer = problem_.actors[unit].beats->layerAt[tick];
  const int partner = relation.partnerOf(unit);
  if (partner == kNobody) {
    budget_.spend(layout_.words);
    layout_.intersect(scratch_[0], tracks_[unit][layer], relation.zone(tick));
    return scratch_[0];
  }
  return finder_.supported(relation, unit, tick, tracks_[unit].bounded(layer),
                           tracks_[partner].bounded(problem_.actors[partner].beats->layerAt[tick]));
}

/// Applies the hold at the ticks that it covers whichever way its timing goes.
bool Propagator::enforce(const Hold& hold, std::int64_t since) {
  const Relation& relation = hold.relation;
  const int first = schedule_.latest(hold.timing) + hold.from;
  const int last = problem_.endOf(hold, schedule_.earliest(hold.timing));
  if (first > last || (since > 0 && !problem_.couples(hold))) return true;
  Track& subject = tracks_[relation.subject];
  const std::vector<int>& subjectLayers = problem_.actors[relation.subject].beats->layerAt;
  if (relation.other == kNobody) {
    const std::vector<int>& firstTick = problem_.actors[relation.subject].beats->firstTick;
    for (int tick = first; tick <= last;
         tick = relation.steady ? firstTick[subjectLayers[tick] + 1] : tick + 1) {
      subject.keepOnly(subjectLayers[tick], relation.zone(tick));
    }
    return !subject.wipedOut();
  }
  Track& other = tracks_[relation.other];
  const std::vector<int>& otherLayers = problem_.actors[relation.other].beats->layerAt;
  budget_.spend(last - first);
  for (int tick = first; tick <= last; ++tick) {
    const int own = subjectLayers[tick];
    const int its = otherLayers[tick];
    const bool asBefore = tick > first && own == subjectLayers[tick - 1] && its == otherLayers[tick - 1];
    if (asBefore && relation.steady) continue;
    // Cells that one side loses here supported nothing on the other.
    const bool subjectMoved = subject.changedAt(own) > since;
    if (other.changedAt(its) > since) subject.keepOnly(own, supported(relation, relation.subject, tick));
    if (subject.wipedOut()) return false;
    if (subjectMoved && !other.bounded(its).box.single()) {
      other.keepOnly(its, supported(relation, relation.other, tick));
    }
    if (other.wipedOut()) return false;
  }
  return true;
}

/// Strikes the ticks at which the hold cannot begin, and keeps the walks that are in place for one of the
/// rest.
bool Propagator::requireSometime(const Hold& hold) {
  struct Side {
    int unit;
    int first = 0;
    int last = -1;
    bool binds = false;
  };
  const Relation& relation = hold.relation;
  std::array<Side, 2> sides{{{relation.subject}, {relation.other}}};
  for (int side = 0; side < 2 && sides[side].unit != kNobody; ++side) {
    const Actor& actor = problem_.actors[sides[side].unit];
    sides[side] = {sides[side].unit, actor.beats->layerAt[schedule_.earliest(hold.timing) + hold.from],
                   actor.beats->layerAt[schedule_.latest(hold.timing) + hold.from], !actor.fixed};
    if (actor.fixed) continue;
    hits_[side].ensure(layout_, sides[side].last - sides[side].first + 1);
    std::fill(hits_[side][0], hits_[side][sides[side].last - sides[side].first + 1], 0);
  }
  const bool floating = !problem_.timings[hold.timing].scheduled && problem_.gaps.empty();
  bool found = false;
  schedule_.requirePossible(problem_, hold, [&](int tick) {
    // With no walk left to remove, the remaining ticks matter only to timings that depend on this one.
    if (floating && found && !sides[0].binds && !sides[1].binds) return true;
    for (int side = 0; side < 2; ++side) {
      Side& at = sides[side];
      if (side > 0 && !at.binds) break;
      const int layer = problem_.actors[at.unit].beats->layerAt[tick];
      const Word* cells = supported(relation, at.unit, tick);
      if (layout_.subset(tracks_[at.unit][layer], cells)) {
        at.binds &= !schedule_.allows(hold.timing, tick - hold.from);
      } else if (layout_.empty(cells)) {
        return false;
      } else if (at.binds && schedule_.allows(hold.timing, tick - hold.from)) {
        layout_.unite(hits_[side][layer - at.first], hits_[side][layer - at.first], cells);
      }
    }
    return found = true;
  });
  if (schedule_.wipedOut()) return false;
  for (int side = 0; side < 2; ++side) {
    if (!sides[side].binds) continue;
    Track& track = tracks_[sides[side].unit];
    track.requireVisit(sides[side].first, sides[side].last, hits_[side], scratch_);
    if (track.wipedOut()) return false;
  }
  return true;
}

/// Keeps everyone else out of the way of units that have only one cell left.
bool Propagator::separate() {
  const std::int64_t since = std::exchange(separatedAt_, journal_.clock());
  for (int unit = 0; unit < problem_.units() && problem_.units() > 1; ++unit) {
    const Track& track = tracks_[unit];
    if (track.changedAt() <= since) continue;
    bool left = true;
    for (int layer = 0; layer <= track.lastLayer() && left; ++layer) {
      left =
          track.changedAt(layer) <= since || !track.bounded(layer).box.single() || clearAround(unit, layer);
    }
    if (listener_ != nullptr) listener_->separated(unit);
    if (!left) return false;
  }
  return true;
}

bool Propagator::clearAround(int unit, int layer) {
  const Track& track = tracks_[unit];
  const Cell cell = track.bounded(layer).box.low;
  const std::vector<int>& firstTick = problem_.actors[unit].beats->firstTick;
  budget_.spend(std::int64_t{4} * problem_.units());
  for (int other = 0; other < problem_.units(); ++other) {
    if (other == unit || (problem_.actors[unit].frozen && problem_.actors[other].frozen)) continue;
    Track& theirs = tracks_[other];
    const std::vector<int>& layerAt = problem_.actors[other].beats->layerAt;
    for (int at = layerAt[firstTick[layer]]; at <= layerAt[firstTick[layer + 1] - 1]; ++at) {
      theirs.remove(at, cell);
    }
    // A forced step into or out of this layer cannot be met head on.
    for (int to = std::max(layer, 1); to <= std::min(layer + 1, track.lastLayer()) && !theirs.wipedOut();
         ++to) {
      const Box before = track.bounded(to - 1).box;
      const Box after = track.bounded(to).box;
      const int at = layerAt[firstTick[to]];
      if (!before.single() || !after.single() || before.low == after.low ||
          at == layerAt[firstTick[to] - 1]) {
        continue;
      }
      if (theirs.has(at - 1, after.low) && theirs.bounded(at - 1).box.single()) theirs.remove(at, before.low);
      if (theirs.has(at, before.low) && theirs.bounded(at).box.single()) theirs.remove(at - 1, after.low);
    }
    if (theirs.wipedOut()) return false;
  }
  return true;
}

}  // namespace pincer::tactical
