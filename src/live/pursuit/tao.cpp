#include "live/pursuit/tao.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace pincer::live::chase {
namespace {

/// What a step of exploring is taken to cost, in steps of tracking. At 1, the newest point would always win.
constexpr int kExploringWeight = 2;
/// The first check comes after so many steps, plus twice the plain distance.
constexpr int kStepsBeforeCheck = 32;

}  // namespace

Tao::Tao(const Options& options)
    : limit_(options.get(Option::Trail)),
      review_(options.get(Option::Review)),
      restart_(options.get(Option::Restart)),
      rtaa_(options.get(Option::Steps), options.get<Switch>(Option::Window) == Switch::On) {}

void Tao::see(const View& view) {
  const bool first = trail_.empty();
  if (phase_ >= Phase::Checking) chaser_.see(view);
  if (!first && trail_.back() == view.target()) return;
  trail_.extend(view.target());
  aimToPrey_ = std::min(kEndless, aimToPrey_ + view.terrain.ground(view.target()));
  if (first) {
    changes_ = changesOf(view.board);
    return explore(view);
  }
  // A faster hunter uses the trail up, and must not lose the cell that it stands on.
  if (trail_.size() <= limit_ || (phase_ == Phase::Tracking && view.faster())) return;
  trail_.dropFirst(trail_.size() - limit_);
  if (phase_ != Phase::Tracking) return;
  view.tell(Event::Kind::Replan, "{unit} loses the trail of {other}, because it keeps only {number} cells.",
            kNowhere, limit_);
  explore(view);
}

void Tao::explore(const View& view) {
  phase_ = Phase::Exploring;
  rtaa_.forget();
  rtaa_.aim(kNowhere, 0);
  looking_ = false;
  steps_ = {};
  explored_ = 0;
  checkAt_ = kStepsBeforeCheck + 2 * view.stepsApart(view.here(), view.target());
}

void Tao::meetTrail(const View& view) {
  const int index = trail_.find(view.here());
  if (index < 0) return;
  trail_.dropFirst(index);
  phase_ = Phase::Tracking;
  looking_ = false;
  view.tell(Event::Kind::Replan, view.here() == rtaa_.goal()
                                     ? "{unit} tracks {other}, because it has reached its aim at {cell}."
                                     : "{unit} tracks {other}, because it has met the trail at {cell}.");
}

void Tao::watchTrail(const View& view) {
  const int along = trail_.beatsFrom(view.terrain, 0);
  const int straight = view.stepsApart(view.here(), view.target());
  // A restart can end on a longer trail. Allowing the next only from a shorter one keeps them finite.
  if (along >= lastRestart_ || std::int64_t{straight} * 100 >= std::int64_t{along} * restart_) return;
  lastRestart_ = along;
  view.tell(Event::Kind::Replan,
            "{unit} restarts, because the straight way to {other} is only {number}% of the trail.", kNowhere,
            straight * 100 / along);
  trail_ = Trail(view.target());
  explore(view);
}

void Tao::choose(const View& view) {
  int best = 0;
  int least = kEndless;
  int bestAlong = 0;
  int along = 0;
  for (int index = trail_.size() - 1; index >= 0; --index) {
    const int cost = kExploringWeight * view.stepsApart(view.here(), trail_[index]) + along;
    if (cost < least || (cost == least && trail_[index] == rtaa_.goal())) {
      least = cost;
      best = index;
      bestAlong = along;
    }
    along += view.terrain.ground(trail_[index]);
  }
  sinceChoice_ = 0;
  const Spot last = rtaa_.goal();
  if (trail_[best] == last) return;
  const int index = trail_.find(last);
  const int apart =
      index >= 0 ? std::abs(trail_.beatsFrom(view.terrain, index) - bestAlong) : aimToPrey_ + bestAlong;
  rtaa_.aim(trail_[best], last == kNowhere ? 0 : apart + view.terrain.ground(last) - 1);
  aimToPrey_ = bestAlong;
  view.tell(Event::Kind::Replan,
            "{unit} aims at {cell}, because that is the best point on the trail of {other}.", trail_[best]);
}

bool Tao::lookAhead(const View& view, Meter& meter) {
  if (!looking_) {
    if (steps_.size() > 1 || !view.board.ready(view.unit)) return true;
    if (meter.spent()) return false;
    const int openings = view.board.openings() + view.board.swings();
    if (std::exchange(openings_, openings) != openings) rtaa_.forget();
    const Spot aim = rtaa_.goal();
    const bool useless = aim == kNowhere || aim == view.here() || !view.board.open(aim) ||
                         view.stepsApart(aim, view.here()) <= 1;
    // A new aim devalues what it has learned, so it first climbs out of the depression that it is in.
    if (useless || (sinceChoice_ >= review_ && rtaa_.gain(view.terrain, view.here()) == 0)) choose(view);
    rtaa_.begin(view.terrain, view.here());
    looking_ = true;
  }
  if (!rtaa_.advance(view.board, trail_, meter)) return false;
  looking_ = false;
  steps_ = rtaa_.path();
  if (steps_.size() == 1) check(view);
  return true;
}

void Tao::check(const View& view) {
  phase_ = Phase::Checking;
  chaser_.reset();
  chaser_.see(view);
}

bool Tao::thinkByAStar(const View& view, Meter& meter) {
  const bool done = chaser_.think(view, meter);
  if (!chaser_.informed()) return false;
  if (phase_ == Phase::Detouring) {
    if (!waited_ || chaser_.cutOff() || chaser_.pending(view.board)) return done;
    shaken_ = false;
    trail_ = Trail(view.target());
    explore(view);
    return true;
  }
  waited_ = chaser_.cutOff();
  if (!waited_ && !shaken_ && explored_ < view.terrain.spots()) {
    phase_ = Phase::Exploring;
    checkAt_ *= 2;
    return true;
  }
  phase_ = Phase::Detouring;
  if (!waited_) {
    view.tell(Event::Kind::Replan,
              "{unit} goes on by A*, because {number} steps of exploring have not met the trail.", kNowhere,
              explored_);
  }
  return done;
}

bool Tao::think(const View& view, Meter& meter) {
  if (std::exchange(changes_, changesOf(view.board)) != changesOf(view.board) && phase_ <= Phase::Tracking) {
    if (steps_.firstObstacle(view.board) > 0) steps_ = {};
    shaken_ = shaken_ || phase_ == Phase::Exploring;
    if (const int broken = trail_.firstObstacle(view.board); broken > 0) {
      view.tell(Event::Kind::Replan, "{unit} restarts, because the trail of {other} is barred at {cell}.",
                trail_[broken]);
      trail_ = Trail(view.target());
      if (phase_ == Phase::Tracking) explore(view);
      check(view);
    }
  }
  if (phase_ == Phase::Exploring) meetTrail(view);
  if (phase_ == Phase::Tracking && view.board.ready(view.unit)) watchTrail(view);
  if (phase_ == Phase::Exploring && !looking_ && explored_ >= checkAt_) check(view);
  if (phase_ == Phase::Exploring && !lookAhead(view, meter)) return false;
  if (phase_ <= Phase::Tracking) return true;
  const bool done = thinkByAStar(view, meter);
  return phase_ == Phase::Exploring ? lookAhead(view, meter) : done;
}

Spot Tao::next(const View& view) const {
  if (phase_ == Phase::Exploring) return steps_.next();
  if (phase_ == Phase::Tracking) return trail_.next();
  return phase_ == Phase::Detouring ? chaser_.next(view) : kNowhere;
}

void Tao::stepped(const View& view) {
  if (phase_ == Phase::Tracking) return trail_.dropFirst(1);
  if (phase_ == Phase::Detouring) return chaser_.stepped(view);
  steps_.dropFirst(1);
  ++sinceChoice_;
  ++explored_;
  meetTrail(view);
}

bool Tao::pending(const Board& board) const {
  if (phase_ >= Phase::Checking) return chaser_.pending(board);
  const Spot next = phase_ == Phase::Tracking ? trail_.next() : steps_.next();
  if (next == kNowhere) return phase_ == Phase::Exploring;
  return board.terrain().doorAt(next) >= 0 && board.mayChange(board.terrain().doorAt(next));
}

void Tao::describe(const Board& board, int unit, Overlay& overlay) const {
  const Terrain& terrain = board.terrain();
  trail_.draw(terrain, Overlay::Line::Kind::Trail, unit, overlay);
  if (phase_ >= Phase::Checking) return chaser_.describe(board, unit, overlay);
  overlay.activities[unit] = phase_ == Phase::Tracking ? Activity::Tracking : Activity::Exploring;
  if (phase_ == Phase::Tracking || rtaa_.goal() == kNowhere) return;
  steps_.draw(terrain, Overlay::Line::Kind::Partial, unit, overlay);
  overlay.marks.push_back({Overlay::Mark::Kind::Aim, unit, terrain.cellOf(rtaa_.goal())});
  rtaa_.describe(terrain, unit, overlay);
}

std::int64_t Tao::bytes() const {
  return trail_.bytes() + steps_.bytes() + rtaa_.bytes() + chaser_.bytes();
}

}  // namespace pincer::live::chase
