#include "planner/tactical/propagator.hpp"

namespace pincer::tactical {

Propagator::Propagator(const Problem& problem)
    : problem_(problem),
      layout_(problem.context.layout()),
      budget_(problem.context.budget()),
      schedule_(problem),
      finder_(layout_, budget_),
      revisions_(problem.constraints.size()),
      scratch_(layout_, 1) {
  const Context& context = problem.context;
  for (int unit = 0; unit < problem.units(); ++unit) {
    const Unit& source = context.scenario().units[unit];
    const int lastLayer = problem.actors[unit].beats->lastLayer();
    Domain& domain = domains_.emplace_back(context.movement(), budget_, &journal_);
    if (problem.actors[unit].frozen) {
      domain.reset(problem.actors[unit].beats->byLayer(problem.terms.guesses[unit]));
    } else if (source.scripted) {
      domain.reset(context.routeByBeat(source, lastLayer));
    } else {
      domain.reset(source.start, lastLayer);
    }
  }
  closeDoors();
  for (int index = 0; index < std::ssize(problem.constraints); ++index) {
    const Constraint& constraint = problem.constraints[index];
    const bool timed = constraint.timing == kStartOfPlan;
    tiers_[problem.couples(constraint) ? 2 : timed ? 0 : 1].push_back(index);
  }
}

void Propagator::closeDoors() {
  for (const Door& door : problem_.context.scenario().doors) {
    for (const int tick : problem_.context.closedTicks(door, problem_.lastTick)) {
      budget_.spend(problem_.units());
      for (int unit = 0; unit < problem_.units(); ++unit) {
        domains_[unit].remove(problem_.actors[unit].beats->layerAt[tick], door.cell);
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
    revisions_[index].timingVersion = schedule_.version(problem_.constraints[index].timing);
  }
}

bool Propagator::sweep(int unit) {
  const bool left = domains_[unit].sweep();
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
  if (schedule_.wipedOut() || std::ranges::any_of(domains_, &Domain::wipedOut)) return false;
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

bool Propagator::reviseStale(const std::vector<int>& constraints, bool sweepFirst) {
  budget_.spend(std::ssize(constraints) * 2);
  for (const int index : constraints) {
    const Relation& relation = problem_.constraints[index].relation;
    if (sweepFirst && !(sweep(relation.subject) && (relation.other == kNobody || sweep(relation.other)))) {
      return false;
    }
    const bool left = revise(index);
    if (listener_ != nullptr) listener_->revised(problem_.constraints[index]);
    if (!left) return false;
  }
  return true;
}

bool Propagator::revise(int index) {
  const Constraint& constraint = problem_.constraints[index];
  const Relation& relation = constraint.relation;
  const Revision last = revisions_[index];
  const int version = schedule_.version(constraint.timing);
  const bool retimed = version != last.timingVersion;
  const bool moved = domains_[relation.subject].changedAt() > last.clock ||
                     (relation.other != kNobody && domains_[relation.other].changedAt() > last.clock);
  if (!retimed && !moved) return true;

  const std::int64_t before = journal_.clock();
  if (!schedule_.decided(constraint.timing) && !requireSometime(constraint)) return false;
  const bool narrowed = schedule_.version(constraint.timing) != version;
  if (!enforce(constraint, retimed || narrowed ? 0 : last.clock)) return false;
  // A timing's change is a change too: it must bring the other constraints that share it back for another
  // round.
  if (narrowed) journal_.tick();
  // Where a layer of one unit faces several of the other, or several relations, what this pass removed may
  // matter to its earlier ticks.
  const bool uneven =
      problem_.couples(constraint) &&
      (!relation.steady || problem_.actors[relation.subject].beats != problem_.actors[relation.other].beats);
  revisions_[index] = {uneven ? before : journal_.clock(), schedule_.version(constraint.timing)};
  return true;
}

const Word* Propagator::supported(const Relation& relation, int unit, int tick) {
  const int layer = problem_.actors[unit].beats->layerAt[tick];
  const int partner = relation.partnerOf(unit);
  if (partner == kNobody) {
    budget_.spend(layout_.words);
    layout_.intersect(scratch_[0], domains_[unit][layer], relation.zone(tick));
    return scratch_[0];
  }
  return finder_.supported(relation, unit, tick, domains_[unit].bounded(layer),
                           domains_[partner].bounded(problem_.actors[partner].beats->layerAt[tick]));
}

/// Applies the constraint at the ticks that it covers whichever way its timing goes.
bool Propagator::enforce(const Constraint& constraint, std::int64_t since) {
  const Relation& relation = constraint.relation;
  const int first = schedule_.latest(constraint.timing) + constraint.from;
  const int last = problem_.endOf(constraint, schedule_.earliest(constraint.timing));
  if (first > last || (since > 0 && !problem_.couples(constraint))) return true;
  Domain& subject = domains_[relation.subject];
  const std::vector<int>& subjectLayers = problem_.actors[relation.subject].beats->layerAt;
  if (relation.other == kNobody) {
    const std::vector<int>& firstTick = problem_.actors[relation.subject].beats->firstTick;
    for (int tick = first; tick <= last;
         tick = relation.steady ? firstTick[subjectLayers[tick] + 1] : tick + 1) {
      subject.keepOnly(subjectLayers[tick], relation.zone(tick));
    }
    return !subject.wipedOut();
  }
  Domain& other = domains_[relation.other];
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

/// Strikes the ticks at which the constraint cannot begin, and keeps the walks that are in place for one of
/// the rest.
bool Propagator::requireSometime(const Constraint& constraint) {
  struct Side {
    int unit;
    int first = 0;
    int last = -1;
    bool binds = false;
  };
  const Relation& relation = constraint.relation;
  std::array<Side, 2> sides{{{relation.subject}, {relation.other}}};
  for (int side = 0; side < 2 && sides[side].unit != kNobody; ++side) {
    const Actor& actor = problem_.actors[sides[side].unit];
    sides[side] = {sides[side].unit,
                   actor.beats->layerAt[schedule_.earliest(constraint.timing) + constraint.from],
                   actor.beats->layerAt[schedule_.latest(constraint.timing) + constraint.from], !actor.fixed};
    if (actor.fixed) continue;
    hits_[side].ensure(layout_, sides[side].last - sides[side].first + 1);
    std::fill(hits_[side][0], hits_[side][sides[side].last - sides[side].first + 1], 0);
  }
  const bool floating = !problem_.timings[constraint.timing].scheduled && problem_.gaps.empty();
  bool found = false;
  schedule_.requirePossible(problem_, constraint, [&](int tick) {
    // With no walk left to remove, the remaining ticks matter only to timings that depend on this one.
    if (floating && found && !sides[0].binds && !sides[1].binds) return true;
    for (int side = 0; side < 2; ++side) {
      Side& at = sides[side];
      if (side > 0 && !at.binds) break;
      const int layer = problem_.actors[at.unit].beats->layerAt[tick];
      const Word* cells = supported(relation, at.unit, tick);
      if (layout_.subset(domains_[at.unit][layer], cells)) {
        at.binds &= !schedule_.allows(constraint.timing, tick - constraint.from);
      } else if (layout_.empty(cells)) {
        return false;
      } else if (at.binds && schedule_.allows(constraint.timing, tick - constraint.from)) {
        layout_.unite(hits_[side][layer - at.first], hits_[side][layer - at.first], cells);
      }
    }
    return found = true;
  });
  if (schedule_.wipedOut()) return false;
  for (int side = 0; side < 2; ++side) {
    if (!sides[side].binds) continue;
    Domain& domain = domains_[sides[side].unit];
    domain.requireVisit(sides[side].first, sides[side].last, hits_[side], scratch_);
    if (domain.wipedOut()) return false;
  }
  return true;
}

/// Keeps everyone else out of the way of units that have only one cell left.
bool Propagator::separate() {
  const std::int64_t since = std::exchange(separatedAt_, journal_.clock());
  for (int unit = 0; unit < problem_.units() && problem_.units() > 1; ++unit) {
    const Domain& domain = domains_[unit];
    if (domain.changedAt() <= since) continue;
    bool left = true;
    for (int layer = 0; layer <= domain.lastLayer() && left; ++layer) {
      left =
          domain.changedAt(layer) <= since || !domain.bounded(layer).box.single() || clearAround(unit, layer);
    }
    if (listener_ != nullptr) listener_->separated(unit);
    if (!left) return false;
  }
  return true;
}

bool Propagator::clearAround(int unit, int layer) {
  const Domain& domain = domains_[unit];
  const Cell cell = domain.bounded(layer).box.low;
  const std::vector<int>& firstTick = problem_.actors[unit].beats->firstTick;
  budget_.spend(std::int64_t{4} * problem_.units());
  for (int other = 0; other < problem_.units(); ++other) {
    if (other == unit || (problem_.actors[unit].frozen && problem_.actors[other].frozen)) continue;
    Domain& theirs = domains_[other];
    const std::vector<int>& layerAt = problem_.actors[other].beats->layerAt;
    for (int at = layerAt[firstTick[layer]]; at <= layerAt[firstTick[layer + 1] - 1]; ++at) {
      theirs.remove(at, cell);
    }
    // A forced step into or out of this layer cannot be met head on.
    for (int to = std::max(layer, 1); to <= std::min(layer + 1, domain.lastLayer()) && !theirs.wipedOut();
         ++to) {
      const Box before = domain.bounded(to - 1).box;
      const Box after = domain.bounded(to).box;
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
