#include "live/pursuit/chaser.hpp"

#include <algorithm>
#include <utility>

namespace pincer::live::chase {
namespace {

using Outcome = search::PathSearch::Outcome;

/// In units of time. A door that stays shut for longer is passed only if there is no other way.
constexpr int kLongestWait = 32;

/// A door that will open by itself costs the wait, which also keeps it from luring a unit to and fro.
std::vector<int> tollsFor(const View& view) {
  const Board& board = view.board;
  std::vector<int> tolls(board.tolls().begin(), board.tolls().end());
  for (int door = 0; door < std::ssize(tolls); ++door) {
    if (!board.shut(door) || !board.mayChange(door)) continue;
    int wait = 1;
    while (wait <= kLongestWait && board.shutAt(door, board.tick() + wait * board.scenario().rate)) ++wait;
    tolls[door] = wait <= kLongestWait ? wait * board.speed(view.unit) : view.terrain.spots();
  }
  return tolls;
}

}  // namespace

void Chaser::reset() {
  searching_ = false;
  route_ = {};
  whole_ = true;
  obstacle_ = kNowhere;
  target_ = kNowhere;
}

void Chaser::aim(const View& view, Spot target) {
  const Spot last = std::exchange(target_, target);
  if (last == target || last == kNowhere) return;
  // Only a target that leaves a wall or a shut door, or jumps, can come within reach by itself.
  const bool walks = view.terrain.adjacent(last, target) && view.board.open(last);
  outdated_ = outdated_ || !walks || (manner_ == Manner::Repeat && !cutOff());
  barred_ = barred_ || !walks;
  const auto follow = [&](Trail& trail) {
    if (trail.empty() || trail.back() != last || !view.terrain.adjacent(last, target)) return;
    if (manner_ == Manner::Retrace && !cutOff()) return trail.append(target);
    trail.extend(target);
  };
  if (searching_) follow(fled_);
  if (whole_) follow(route_);
}

bool Chaser::wantsSearch(const View& view) {
  if (!informed()) return true;
  if (!view.board.ready(view.unit)) return false;
  if (changes_ == changesOf(view.board)) return outdated_;
  barred_ = barred_ || cutOff() || route_.firstObstacle(view.board) > 0;
  changes_ = changesOf(view.board);
  return outdated_ || barred_ || manner_ == Manner::Repeat;
}

bool Chaser::think(const View& view, Meter& meter) {
  if (!searching_) {
    if (meter.spent()) return false;
    if (!wantsSearch(view)) return true;
    search_.begin(view.terrain,
                  {.start = view.here(), .goal = target_, .tolls = tollsFor(view), .ontoParked = true});
    meter.evaluations += search_.evaluations();
    searching_ = true;
    outdated_ = false;
    changes_ = changesOf(view.board);
    walked_ = Trail(view.here());
    fled_ = Trail(target_);
  }
  const int allowed = static_cast<int>((meter.left + Meter::kExpansion - 1) / Meter::kExpansion);
  int work = allowed;
  meter.evaluations -= search_.evaluations();
  const Outcome outcome = search_.advance(view.terrain, work);
  meter.evaluations += search_.evaluations();
  meter.expansions += allowed - work;
  meter.left -= std::int64_t{allowed - work} * Meter::kExpansion;
  if (outcome == Outcome::Searching) return false;
  searching_ = false;
  adopt(view, outcome);
  return true;
}

void Chaser::adopt(const View& view, Outcome outcome) {
  const bool whole = outcome != Outcome::WalledOff;
  Trail route(walked_[0], whole ? search_.path(view.terrain) : search_.nearestPath(view.terrain));
  route.rejoin(walked_);
  for (int index = 1; whole && index < fled_.size(); ++index) {
    if (manner_ == Manner::Retrace) {
      route.append(fled_[index]);
    } else {
      route.extend(fled_[index]);
    }
  }
  const int blocked = route.firstObstacle(view.board);
  const Spot obstacle = blocked > 0 ? route[blocked] : kNowhere;
  const bool first = !informed();
  const bool wasCutOff = cutOff();
  const bool barred = std::exchange(barred_, false);
  const int saved = first ? 0 : beatsLeft(view.terrain) - route.beatsFrom(view.terrain, 0);
  // A search that took long may be worse than the route that has kept up with the target.
  if (!first && !barred && !wasCutOff && whole && obstacle == kNowhere && saved < 0) return;
  const bool news = whole != whole_ || obstacle != obstacle_;
  route_ = std::move(route);
  whole_ = whole;
  obstacle_ = obstacle;
  if (cutOff()) return news ? report(view) : void();
  if (first || (!wasCutOff && !barred && saved == 0)) return;
  view.tell(Event::Kind::Replan,
            wasCutOff ? "{unit} goes on, because a way to {cell} is open."
            : barred  ? "{unit} takes another way to {cell}, because the last one no longer leads there."
                      : "{unit} takes another way to {cell}, because it is {number} shorter.",
            target_, saved);
}

void Chaser::report(const View& view) const {
  const bool walled = obstacle_ == kNowhere;
  const int door = walled || view.board.open(obstacle_) ? -1 : view.terrain.doorAt(obstacle_);
  const int other = walled ? kNobody : view.board.occupant(obstacle_);
  view.tell({.kind = Event::Kind::Wait,
             .phrase = door >= 0 ? "{unit} has to wait on its way to {cell}, because {door} is shut."
                       : other != kNobody
                           ? "{unit} has to wait on its way to {cell}, because {other} bars it."
                           : "{unit} has to wait, because walls cut it off from {cell}.",
             .other = other,
             .door = door,
             .cell = view.terrain.cellOf(target_)});
}

void Chaser::stepped(const View& view) {
  if (searching_) walked_.extend(view.here());
  if (informed()) route_.advance(view.here());
}

bool Chaser::pending(const Board& board) const {
  if (searching_ || !informed()) return true;
  bool timed = false;
  for (int index = 1; index < route_.size(); ++index) {
    const Spot spot = route_[index];
    const int door = board.terrain().doorAt(spot);
    if (door >= 0 && board.mayChange(door)) {
      timed = true;
    } else if (!passable(board, spot, route_.back())) {
      break;
    }
  }
  return timed;
}

void Chaser::describe(const Board& board, int unit, Overlay& overlay) const {
  using enum Overlay::Line::Kind;
  if (!informed()) overlay.activities[unit] = Activity::Searching;
  route_.draw(board.terrain(), !whole_ ? Partial : manner_ == Manner::Retrace ? Trail : Route, unit, overlay);
  if (obstacle_ != kNowhere) {
    overlay.marks.push_back({Overlay::Mark::Kind::Blame, unit, board.terrain().cellOf(obstacle_)});
  }
}

std::int64_t Chaser::bytes() const {
  return search_.bytes() + walked_.bytes() + fled_.bytes() + route_.bytes();
}

}  // namespace pincer::live::chase
