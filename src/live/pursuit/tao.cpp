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

void Tao::see(const Situation& situation) {
  const bool first = trail_.empty();
  if (phase_ >= Phase::Checking) chaser_.see(situation);
  if (!first && trail_.back() == situation.target()) return;
  trail_.extend(situation.target());
  aimToPrey_ = std::min(kEndless, aimToPrey_ + situation.graph.beatsOn(situation.target()));
  if (first) {
    changes_ = changesOf(situation.board);
    return explore(situation);
  }
  // A faster hunter uses the trail up, and must not lose the cell that it stands on.
  if (trail_.size() <= limit_ || (phase_ == Phase::Tracking && situation.faster())) return;
  trail_.dropFirst(trail_.size() - limit_);
  if (phase_ != Phase::Tracking) return;
  situation.tell(Event::Kind::Replan,
                 "{unit} loses the trail of {other}, because it keeps only {number} cells.", kNowhere,
                 limit_);
  explore(situation);
}

void Tao::explore(const Situation& situation) {
  phase_ = Phase::Exploring;
  rtaa_.forget();
  rtaa_.aim(kNowhere, 0);
  looking_ = false;
  steps_ = {};
  explored_ = 0;
  checkAt_ = kStepsBeforeCheck + 2 * situation.stepsApart(situation.here(), situation.target());
}

void Tao::meetTrail(const Situation& situation) {
  const int index = trail_.find(situation.here());
  if (index < 0) return;
  trail_.dropFirst(index);
  phase_ = Phase::Tracking;
  looking_ = false;
  situation.tell(Event::Kind::Replan, situation.here() == rtaa_.goal()
                                          ? "{unit} tracks {other}, because it has reached its aim at {cell}."
                                          : "{unit} tracks {other}, because it has met the trail at {cell}.");
}

void Tao::watchTrail(const Situation& situation) {
  const int along = trail_.beatsFrom(situation.graph, 0);
  const int straight = situation.stepsApart(situation.here(), situation.target());
  // A restart can end on a longer trail. Allowing the next only from a shorter one keeps them finite.
  if (along >= lastRestart_ || std::int64_t{straight} * 100 >= std::int64_t{along} * restart_) return;
  lastRestart_ = along;
  situation.tell(Event::Kind::Replan,
                 "{unit} restarts, because the straight way to {other} is only {number}% of the trail.",
                 kNowhere, straight * 100 / along);
  trail_ = Trail(situation.target());
  explore(situation);
}

void Tao::choose(const Situation& situation) {
  int best = 0;
  int least = kEndless;
  int bestAlong = 0;
  int along = 0;
  for (int index = trail_.size() - 1; index >= 0; --index) {
    const int cost = kExploringWeight * situation.stepsApart(situation.here(), trail_[index]) + along;
    if (cost < least || (cost == least && trail_[index] == rtaa_.goal())) {
      least = cost;
      best = index;
      bestAlong = along;
    }
    along += situation.graph.beatsOn(trail_[index]);
  }
  sinceChoice_ = 0;
  const Vertex last = rtaa_.goal();
  if (trail_[best] == last) return;
  const int index = trail_.find(last);
  const int apart =
      index >= 0 ? std::abs(trail_.beatsFrom(situation.graph, index) - bestAlong) : aimToPrey_ + bestAlong;
  rtaa_.aim(trail_[best], last == kNowhere ? 0 : apart + situation.graph.beatsOn(last) - 1);
  aimToPrey_ = bestAlong;
  situation.tell(Event::Kind::Replan,
                 "{unit} aims at {cell}, because that is the best point on the trail of {other}.",
                 trail_[best]);
}

bool Tao::lookAhead(const Situation& situation, Meter& meter) {
  if (!looking_) {
    if (steps_.size() > 1 || !situation.board.ready(situation.unit)) return true;
    if (meter.spent()) return false;
    const int openings = situation.board.openings() + situation.board.swings();
    if (std::exchange(openings_, openings) != openings) rtaa_.forget();
    const Vertex aim = rtaa_.goal();
    const bool useless = aim == kNowhere || aim == situation.here() || !situation.board.open(aim) ||
                         situation.stepsApart(aim, situation.here()) <= 1;
    // A new aim devalues what it has learned, so it first climbs out of the depression that it is in.
    if (useless || (sinceChoice_ >= review_ && rtaa_.gain(situation.graph, situation.here()) == 0)) {
      choose(situation);
    }
    rtaa_.begin(situation.graph, situation.here());
    looking_ = true;
  }
  if (!rtaa_.advance(situation.board, trail_, meter)) return false;
  looking_ = false;
  steps_ = rtaa_.path();
  steps_.keepHeading(situation.graph, situation.stride);
  if (steps_.size() == 1) check(situation);
  return true;
}

void Tao::check(const Situation& situation) {
  phase_ = Phase::Checking;
  chaser_.reset();
  chaser_.see(situation);
}

bool Tao::thinkByAStar(const Situation& situation, Meter& meter) {
  const bool done = chaser_.think(situation, meter);
  if (!chaser_.informed()) return false;
  if (phase_ == Phase::Detouring) {
    if (!waited_ || chaser_.cutOff() || chaser_.pending(situation.board)) return done;
    shaken_ = false;
    trail_ = Trail(situation.target());
    explore(situation);
    return true;
  }
  waited_ = chaser_.cutOff();
  if (!waited_ && !shaken_ && explored_ < situation.graph.vertices()) {
    phase_ = Phase::Exploring;
    checkAt_ *= 2;
    return true;
  }
  phase_ = Phase::Detouring;
  if (!waited_) {
    situation.tell(Event::Kind::Replan,
                   "{unit} goes on by A*, because {number} steps of exploring have not met the trail.",
                   kNowhere, explored_);
  }
  return done;
}

bool Tao::think(const Situation& situation, Meter& meter) {
  if (std::exchange(changes_, changesOf(situation.board)) != changesOf(situation.board) &&
      phase_ <= Phase::Tracking) {
    if (steps_.firstObstacle(situation.board) > 0) steps_ = {};
    shaken_ = shaken_ || phase_ == Phase::Exploring;
    if (const int broken = trail_.firstObstacle(situation.board); broken > 0) {
      situation.tell(Event::Kind::Replan,
                     "{unit} restarts, because the trail of {other} is barred at {cell}.", trail_[broken]);
      trail_ = Trail(situation.target());
      if (phase_ == Phase::Tracking) explore(situation);
      check(situation);
    }
  }
  if (phase_ == Phase::Exploring) meetTrail(situation);
  if (phase_ == Phase::Tracking && situation.board.ready(situation.unit)) watchTrail(situation);
  if (phase_ == Phase::Exploring && !looking_ && explored_ >= checkAt_) check(situation);
  if (phase_ == Phase::Exploring && !lookAhead(situation, meter)) return false;
  if (phase_ <= Phase::Tracking) return true;
  const bool done = thinkByAStar(situation, meter);
  return phase_ == Phase::Exploring ? lookAhead(situation, meter) : done;
}

Vertex Tao::next(const Situation& situation) const {
  if (phase_ == Phase::Exploring) return steps_.next();
  if (phase_ == Phase::Tracking) return trail_.next();
  return phase_ == Phase::Detouring ? chaser_.next(situation) : kNowhere;
}

void Tao::stepped(const Situation& situation) {
  if (phase_ == Phase::Tracking) return trail_.dropFirst(1);
  if (phase_ == Phase::Detouring) return chaser_.stepped(situation);
  steps_.dropFirst(1);
  steps_.keepHeading(situation.graph, situation.stride);
  ++sinceChoice_;
  ++explored_;
  meetTrail(situation);
}

bool Tao::pending(const Board& board) const {
  if (phase_ >= Phase::Checking) return chaser_.pending(board);
  const Vertex next = phase_ == Phase::Tracking ? trail_.next() : steps_.next();
  if (next == kNowhere) return phase_ == Phase::Exploring;
  return board.graph().doorAt(next) >= 0 && board.mayChange(board.graph().doorAt(next));
}

void Tao::describe(const Board& board, int unit, Overlay& overlay) const {
  const Graph& graph = board.graph();
  trail_.draw(graph, Overlay::Line::Kind::Trail, unit, overlay);
  if (phase_ >= Phase::Checking) return chaser_.describe(board, unit, overlay);
  overlay.activities[unit] = phase_ == Phase::Tracking ? Activity::Tracking : Activity::Exploring;
  if (phase_ == Phase::Tracking || rtaa_.goal() == kNowhere) return;
  steps_.draw(graph, Overlay::Line::Kind::Partial, unit, overlay);
  overlay.marks.push_back({Overlay::Mark::Kind::Aim, unit, graph.cellOf(rtaa_.goal())});
  rtaa_.describe(graph, unit, overlay);
}

std::int64_t Tao::bytes() const {
  return trail_.bytes() + steps_.bytes() + rtaa_.bytes() + chaser_.bytes();
}

}  // namespace pincer::live::chase
