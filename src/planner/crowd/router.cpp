#include "planner/crowd/router.hpp"

#include <algorithm>

namespace pincer::crowd {

Router::Router(const Crowd& crowd, Fields& fields, Random& random, int ticks)
    : crowd_(crowd),
      tiles_(crowd.tiles),
      fields_(fields),
      random_(random),
      waves_(tiles_.count()),
      leaving_{TileSet(tiles_.count()), TileSet(tiles_.count())},
      history_(static_cast<std::size_t>(tiles_.count()) * ticks + kTicksAhead),
      clearFrom_(tiles_.spots(), -1) {
  const Moves& moves = crowd.world.moves();
  for (int beats = 1; beats < moves.slowest(); ++beats) {
    slowerThan_.push_back(tiles_.cut(moves.slowerThan(beats)));
  }
  awake_.reserve(tiles_.count());
  woken_.reserve(tiles_.count());
  asked_.reserve(tiles_.spots());
}

bool Router::route(int unit, const Timetable& timetable, int latest, int end, Route& found) {
  walker_ = &crowd_.walkers[unit];
  timetable_ = &timetable;
  end_ = end;
  found = walker_->given;
  const bool done = std::ranges::all_of(walker_->errands, [&](const Errand& errand) {
    // Waiting for a window to open costs nothing.
    const int waited = std::max(errand.from, static_cast<int>(found.size()) - 1);
    return runErrand(errand, std::min({std::max(latest, waited), errand.until, end - 1}), found);
  });
  found.resize(std::max(costOf(found), walker_->setOut()) + 1);
  crowd_.budget().spend(std::exchange(work_, 0));
  return done;
}

bool Router::runErrand(const Errand& errand, int latest, Route& route) {
  const Target& target = crowd_.targets[errand.target];
  const Spot origin = route.back().spot;
  errand_ = &errand;
  began_ = static_cast<int>(route.size()) - 1;
  latest_ = latest;
  earliest_ =
      &errand == &walker_->errands.back() && target.only != kNowhere ? clearFrom(target.only) : errand.from;
  Spot arrival = kNowhere;
  int tick = began_;
  if (std::max(began_, earliest_) <= latest) {
    historyUsed_ = 0;
    nextRetirement_ = kNever;
    wake(tileOf(origin), tick);
  }
  if (!awake_.empty()) {
    Bits& cells = history_[waves_[tileOf(origin)].history + tick] = Bits{};
    add(cells, origin);
    leaving_[tick & 1][tileOf(origin)] = ableToLeave(tileOf(origin), tick);
    wakeNeighbours(tileOf(origin), Bits(cells), tick + 1);
    const bool plain = slowerThan_.empty() && walker_->limits.empty() && walker_->ground == 0 &&
                       walker_->pace.speed == walker_->pace.rate;
    arrival = tiles_.directions() > kStraightSteps ? spread<8, false>(tick)
              : plain                              ? spread<4, true>(tick)
                                                   : spread<4, false>(tick);
  }
  if (arrival != kNowhere) traceBack(arrival, tick, route);
  for (const int tile : woken_) {
    waves_[tile].first = kNever;
    leaving_[0][tile] = leaving_[1][tile] = Bits{};
  }
  for (const Spot spot : asked_) clearFrom_[spot] = -1;
  work_ += 150 + 60 * std::ssize(woken_);
  asked_.clear();
  awake_.clear();
  woken_.clear();
  return arrival != kNowhere;
}

void Router::wake(int tile, int tick) {
  Wave& wave = waves_[tile];
  if (wave.first != kNever) return;
  const int lastBeat = walker_->pace.beatsBy(latest_) - fields_.nearest(errand_->target, tile);
  // It gets one tick more than it can use, in which its neighbours still read it.
  const int last = lastBeat < 0 ? -1 : walker_->pace.tickOf(lastBeat + 1);
  if (last <= tick) return;
  wave = {Bits{}, tick, std::min(last, latest_), historyUsed_ - tick};
  for (int direction = 0; direction < tiles_.directions(); ++direction) {
    if (waves_[tiles_.beside(tile, direction)].first == kNever) wave.gates |= tiles_.gate(tile, direction);
  }
  historyUsed_ += wave.last - tick + 1;
  nextRetirement_ = std::min(nextRetirement_, wave.last);
  awake_.push_back(tile);
  woken_.push_back(tile);
}

void Router::wakeNeighbours(int tile, const Bits& cells, int tick) {
  Bits gates{};
  for (int direction = 0; direction < tiles_.directions(); ++direction) {
    const Bits& gate = tiles_.gate(tile, direction);
    const int other = tiles_.beside(tile, direction);
    if (any(cells & gate)) {
      wake(other, tick);
    } else if (waves_[other].first == kNever) {
      gates |= gate;
    }
  }
  waves_[tile].gates &= gates;
}

void Router::retire(int tick) {
  nextRetirement_ = kNever;
  std::erase_if(awake_, [&](int tile) {
    const int last = waves_[tile].last;
    if (last > tick) nextRetirement_ = std::min(nextRetirement_, last);
    if (last <= tick) leaving_[0][tile] = leaving_[1][tile] = Bits{};
    return last <= tick;
  });
}

/// Returns the cell of the earliest arrival and sets `tick` to it, or returns kNowhere.
template <int Count, bool Plain>
Spot Router::spread(int& tick) {
  for (;;) {
    if (tick >= earliest_) {
      if (const Spot arrival = arrivalAt(tick); arrival != kNowhere) return arrival;
    }
    if (tick >= nextRetirement_) retire(tick);
    if (++tick > latest_) return kNowhere;
    const Bits* before = leaving_[~tick & 1].data();
    Bits* now = leaving_[tick & 1].data();
    const bool beat = Plain || walker_->pace.beatAt(tick);
    const std::size_t count = awake_.size();
    Bits alive{};
    for (std::size_t index = 0; index < count; ++index) {
      const int tile = awake_[index];
      const Wave& wave = waves_[tile];
      const Bits* taken = timetable_->at(tile, tick);
      for (int plane = 0; plane <= Count; plane += 2) {
        __builtin_prefetch(taken + kTicksAhead * (Count + 1) + plane);
      }
      __builtin_prefetch(history_.data() + wave.history + tick + kTicksAhead, 1);
      Bits cells = Plain ? before[tile] : tick > wave.first ? history_[wave.history + tick - 1] : Bits{};
      if (beat) {
        const std::array<Bits, Count> from = tiles_.leadingInto<Count>(before, tile);
        for (int direction = 0; direction < Count; ++direction) {
          cells |= from[direction] & ~taken[1 + direction];
        }
      }
      cells &= (Plain ? tiles_.floor()[tile] : withinLimits(cells, tile, tick)) & ~taken[0];
      history_[wave.history + tick] = cells;
      now[tile] = Plain ? cells : ableToLeave(tile, tick);
      alive |= cells;
      if (any(cells & wave.gates)) [[unlikely]] {
        wakeNeighbours(tile, cells, tick + 1);
      }
    }
    work_ += 10 + (timetable_->workPerRead() + (Plain ? 0 : 12)) * static_cast<std::int64_t>(count);
    if (!any(alive)) return kNowhere;
  }
}

Bits Router::withinLimits(Bits cells, int tile, int tick) const {
  cells &= crowd_.grounds[walker_->ground][tile];
  for (const Limit& limit : walker_->limits) {
    if (tick >= limit.from && tick <= limit.until && any(cells)) {
      cells &= tiles_.cut(crowd_.viewOf(limit, tick), tile);
    }
  }
  return cells;
}

/// Slow ground lets go of a unit that has been on it for as many beats as it takes, or since tick 0.
Bits Router::ableToLeave(int tile, int tick) const {
  const Wave& wave = waves_[tile];
  Bits able = history_[wave.history + tick];
  Bits held = able;
  int since = tick;
  for (int beats = 1; beats <= std::ssize(slowerThan_); ++beats) {
    const Bits slower = slowerThan_[beats - 1][tile];
    if (!any(able & slower)) break;
    const int entered = walker_->pace.tickOf(std::max(0, walker_->pace.beatsBy(tick) - beats));
    while (since > entered) held &= --since >= wave.first ? history_[wave.history + since] : Bits{};
    able &= held | ~slower;
  }
  return able;
}

bool Router::reached(Spot spot, int tick) const {
  const Wave& wave = waves_[tileOf(spot)];
  return tick >= wave.first && tick <= wave.last && has(history_[wave.history + tick], spot);
}

/// The first tick from which the unit could rest on the cell.
int Router::clearFrom(Spot spot) {
  int tick = end_;
  while (tick > began_ + 1 && !timetable_->taken(spot, tick - 1) &&
         (walker_->limits.empty() || crowd_.allows(*walker_, spot, tick - 1))) {
    --tick;
  }
  work_ += std::int64_t{2} * (end_ - tick);
  return tick > began_ + 1 ? tick : began_;
}

Spot Router::arrivalAt(int tick) {
  const Target& target = crowd_.targets[errand_->target];
  if (target.only != kNowhere) return reached(target.only, tick) ? target.only : kNowhere;
  const bool rests = errand_ == &walker_->errands.back();
  Spot arrival = kNowhere;
  int arrivals = 0;
  for (const int tile : awake_) {
    if (tick < waves_[tile].first) continue;
    const Bits cells = history_[waves_[tile].history + tick] & target.cells[tile];
    if (!any(cells)) continue;
    forSpots(cells, tile, [&](Spot spot) {
      if (rests && clearFrom_[spot] < 0) clearFrom_[asked_.emplace_back(spot)] = clearFrom(spot);
      if ((!rests || clearFrom_[spot] <= tick) && random_.below(++arrivals) == 0) arrival = spot;
      work_ += 3;
    });
  }
  return arrival;
}

/// It waits wherever it can, so it takes no step that it need not.
void Router::traceBack(Spot spot, int tick, Route& route) {
  route.resize(tick + 1);
  work_ += std::int64_t{24} * (tick - began_);
  for (; tick > began_; --tick) {
    route[tick] = {spot};
    if (reached(spot, tick - 1)) continue;
    const Bits* taken = timetable_->at(tileOf(spot), tick);
    const int turn = random_.below(kStraightSteps);
    for (int tried = 0;; ++tried) {
      const int back = tried ^ turn;
      if (!includes(tiles_.exits(spot), back) || has(taken[1 + back], spot)) continue;
      const Spot from = tiles_.step(spot, back);
      if (!reached(from, tick - 1) ||
          (!slowerThan_.empty() && !has(ableToLeave(tileOf(from), tick - 1), from))) {
        continue;
      }
      route[tick].back = static_cast<unsigned>(back);
      spot = from;
      break;
    }
  }
}

}  // namespace pincer::crowd
