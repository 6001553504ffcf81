#include "planner/crowd/space_time_search.hpp"

#include <algorithm>

namespace pincer::crowd {

SpaceTimeSearch::SpaceTimeSearch(const Crowd& crowd, TileFields& fields, Random& random, int ticks)
    : crowd_(crowd),
      tiles_(crowd.tiles),
      fields_(fields),
      random_(random),
      slowerThan_(tiles_.slowGround(crowd.context.movement())),
      waves_(tiles_.count()),
      leaving_{TileSet(tiles_.count()), TileSet(tiles_.count())},
      history_(static_cast<std::size_t>(tiles_.count()) * ticks + kTicksAhead),
      clearFrom_(tiles_.vertices(), -1) {
  awake_.reserve(tiles_.count());
  woken_.reserve(tiles_.count());
  asked_.reserve(tiles_.vertices());
}

bool SpaceTimeSearch::find(int unit, const ReservationTable& reservations, int latest, int end,
                           TilePath& found) {
  member_ = &crowd_.members[unit];
  reservations_ = &reservations;
  end_ = end;
  found = member_->given;
  const bool done = std::ranges::all_of(member_->tasks, [&](const Task& task) {
    // Waiting for a window to open costs nothing.
    const int waited = std::max(task.from, static_cast<int>(found.size()) - 1);
    return runTask(task, std::min({std::max(latest, waited), task.until, end - 1}), found);
  });
  found.resize(std::max(costOf(found), member_->setOut()) + 1);
  crowd_.budget().spend(std::exchange(work_, 0));
  return done;
}

bool SpaceTimeSearch::runTask(const Task& task, int latest, TilePath& path) {
  const Target& target = crowd_.targets[task.target];
  const Vertex origin = path.back().vertex;
  task_ = &task;
  began_ = static_cast<int>(path.size()) - 1;
  latest_ = latest;
  earliest_ = &task == &member_->tasks.back() && target.only != kNowhere ? clearFrom(target.only) : task.from;
  Vertex arrival = kNowhere;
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
    const bool plain = slowerThan_.empty() && member_->restrictions.empty() && member_->mask == 0 &&
                       member_->clock.speed == member_->clock.rate;
    arrival = tiles_.directions() > kStraightSteps ? spread<8, false>(tick)
              : plain                              ? spread<4, true>(tick)
                                                   : spread<4, false>(tick);
  }
  if (arrival != kNowhere) traceBack(arrival, tick, path);
  for (const int tile : woken_) {
    waves_[tile].first = kNever;
    leaving_[0][tile] = leaving_[1][tile] = Bits{};
  }
  for (const Vertex vertex : asked_) clearFrom_[vertex] = -1;
  work_ += 150 + 60 * std::ssize(woken_);
  asked_.clear();
  awake_.clear();
  woken_.clear();
  return arrival != kNowhere;
}

void SpaceTimeSearch::wake(int tile, int tick) {
  Wave& wave = waves_[tile];
  if (wave.first != kNever) return;
  const int lastBeat = member_->clock.beatsBy(latest_) - fields_.nearest(task_->target, tile);
  // It gets one tick more than it can use, in which its neighbours still read it.
  const int last = lastBeat < 0 ? -1 : member_->clock.tickOf(lastBeat + 1);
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

void SpaceTimeSearch::wakeNeighbours(int tile, const Bits& cells, int tick) {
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

void SpaceTimeSearch::retire(int tick) {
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
Vertex SpaceTimeSearch::spread(int& tick) {
  for (;;) {
    if (tick >= earliest_) {
      if (const Vertex arrival = arrivalAt(tick); arrival != kNowhere) return arrival;
    }
    if (tick >= nextRetirement_) retire(tick);
    if (++tick > latest_) return kNowhere;
    const Bits* before = leaving_[~tick & 1].data();
    Bits* now = leaving_[tick & 1].data();
    const bool beat = Plain || member_->clock.beatAt(tick);
    const std::size_t count = awake_.size();
    Bits alive{};
    for (std::size_t index = 0; index < count; ++index) {
      const int tile = awake_[index];
      const Wave& wave = waves_[tile];
      const Bits* taken = reservations_->at(tile, tick);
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
      cells &= (Plain ? tiles_.passable()[tile] : withinRestrictions(cells, tile, tick)) & ~taken[0];
      history_[wave.history + tick] = cells;
      now[tile] = Plain ? cells : ableToLeave(tile, tick);
      alive |= cells;
      if (any(cells & wave.gates)) [[unlikely]] {
        wakeNeighbours(tile, cells, tick + 1);
      }
    }
    work_ += 10 + (reservations_->workPerRead() + (Plain ? 0 : 12)) * static_cast<std::int64_t>(count);
    if (!any(alive)) return kNowhere;
  }
}

Bits SpaceTimeSearch::withinRestrictions(Bits cells, int tile, int tick) const {
  cells &= crowd_.masks[member_->mask][tile];
  for (const Restriction& restriction : member_->restrictions) {
    if (tick >= restriction.from && tick <= restriction.until && any(cells)) {
      cells &= tiles_.cut(crowd_.viewOf(restriction, tick), tile);
    }
  }
  return cells;
}

/// Slow ground lets go of a unit that has been on it for as many beats as it takes, or since tick 0.
Bits SpaceTimeSearch::ableToLeave(int tile, int tick) const {
  const Wave& wave = waves_[tile];
  Bits able = history_[wave.history + tick];
  Bits held = able;
  int since = tick;
  for (int beats = 1; beats <= std::ssize(slowerThan_); ++beats) {
    const Bits slower = slowerThan_[beats - 1][tile];
    if (!any(able & slower)) break;
    const int entered = member_->clock.tickOf(std::max(0, member_->clock.beatsBy(tick) - beats));
    while (since > entered) held &= --since >= wave.first ? history_[wave.history + since] : Bits{};
    able &= held | ~slower;
  }
  return able;
}

bool SpaceTimeSearch::reached(Vertex vertex, int tick) const {
  const Wave& wave = waves_[tileOf(vertex)];
  return tick >= wave.first && tick <= wave.last && has(history_[wave.history + tick], vertex);
}

/// The first tick from which the unit could rest on the cell.
int SpaceTimeSearch::clearFrom(Vertex vertex) {
  int tick = end_;
  while (tick > began_ + 1 && !reservations_->taken(vertex, tick - 1) &&
         (member_->restrictions.empty() || crowd_.allows(*member_, vertex, tick - 1))) {
    --tick;
  }
  work_ += std::int64_t{2} * (end_ - tick);
  return tick > began_ + 1 ? tick : began_;
}

Vertex SpaceTimeSearch::arrivalAt(int tick) {
  const Target& target = crowd_.targets[task_->target];
  if (target.only != kNowhere) return reached(target.only, tick) ? target.only : kNowhere;
  const bool rests = task_ == &member_->tasks.back();
  Vertex arrival = kNowhere;
  int arrivals = 0;
  for (const int tile : awake_) {
    if (tick < waves_[tile].first) continue;
    const Bits cells = history_[waves_[tile].history + tick] & target.cells[tile];
    if (!any(cells)) continue;
    forVertices(cells, tile, [&](Vertex vertex) {
      if (rests && clearFrom_[vertex] < 0) clearFrom_[asked_.emplace_back(vertex)] = clearFrom(vertex);
      if ((!rests || clearFrom_[vertex] <= tick) && random_.below(++arrivals) == 0) arrival = vertex;
      work_ += 3;
    });
  }
  return arrival;
}

/// It waits wherever it can, so it takes no step that it need not.
void SpaceTimeSearch::traceBack(Vertex vertex, int tick, TilePath& path) {
  path.resize(tick + 1);
  work_ += std::int64_t{24} * (tick - began_);
  for (; tick > began_; --tick) {
    path[tick] = {vertex};
    if (reached(vertex, tick - 1)) continue;
    const Bits* taken = reservations_->at(tileOf(vertex), tick);
    const int turn = random_.below(kStraightSteps);
    for (int tried = 0;; ++tried) {
      const int back = tried ^ turn;
      if (!includes(tiles_.exits(vertex), back) || has(taken[1 + back], vertex)) continue;
      const Vertex from = tiles_.step(vertex, back);
      if (!reached(from, tick - 1) ||
          (!slowerThan_.empty() && !has(ableToLeave(tileOf(from), tick - 1), from))) {
        continue;
      }
      path[tick].back = static_cast<unsigned>(back);
      vertex = from;
      break;
    }
  }
}

}  // namespace pincer::crowd
