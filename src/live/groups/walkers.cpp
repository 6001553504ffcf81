#include "live/groups/walkers.hpp"

#include <utility>

namespace pincer::live {
namespace {

using Kind = Event::Kind;
using State = Walker::State;

}  // namespace

Walkers::Walkers(const Board& board) : owners_(board.graph().vertices(), kNobody) {
  for (int unit = 0; unit < board.units(); ++unit) walkers_.emplace_back(unit);
}

int Walkers::addSquad(Squad squad) {
  squads_.push_back(squad);
  return static_cast<int>(squads_.size()) - 1;
}

int Walkers::at(const Board& board, Vertex vertex) const {
  const int unit = vertex == kNowhere ? kNobody : board.occupant(vertex);
  return unit != kNobody && walkers_[unit].state != State::Absent ? unit : kNobody;
}

void Walkers::own(int unit) {
  owners_[walkers_[unit].navigator.goal()] = static_cast<std::int16_t>(unit);
}

void Walkers::disown(int unit) {
  const Vertex goal = walkers_[unit].navigator.goal();
  if (goal != kNowhere && owners_[goal] == unit) owners_[goal] = kNobody;
}

void Walkers::callOffRetreats(int unit) {
  Walker& walker = walkers_[unit];
  if (walker.retreating()) walkers_[walker.retreat.helps].helper = kNobody;
  if (walker.helper != kNobody) walkers_[walker.helper].retreat = {};
  walker.retreat = {};
  walker.helper = kNobody;
}

void Walkers::release(int unit) {
  disown(unit);
  callOffRetreats(unit);
  walkers_[unit].navigator.stop();
  walkers_[unit].claim = {};
  walkers_[unit].appeals = {};
}

void Walkers::arrive(const Turn& turn, int unit) {
  Walker& walker = walkers_[unit];
  const Board& board = turn.board;
  if (!std::exchange(walker.announced, true) || !squadOf(unit).crowd) {
    turn.tell({.kind = Kind::Arrive,
               .unit = unit,
               .phrase = walker.navigator.goal() == board.vertex(unit)
                             ? "{unit} arrives at {cell}."
                             : "{unit} arrives at {cell}, where it meets one of its group that has arrived.",
               .cell = board.cell(unit),
               .line = walker.line});
  }
  walker.state = State::Arrived;
  walker.toldAbout = {};
  walker.navigator.hush();
  if (squadOf(unit).bumps) release(unit);
}

void Walkers::exchangeGoals(const Turn& turn, int unit, int other) {
  Walker& walker = walkers_[unit];
  Walker& mate = walkers_[other];
  const Vertex goal = walker.navigator.goal();
  const Vertex matesGoal = mate.navigator.goal();
  Way onward = walker.navigator.releaseWay();
  Way back = mate.navigator.releaseWay();
  onward.skipNext();
  back.follow(turn.board.graph(), turn.board.vertex(other), turn.board.vertex(unit));
  walker.navigator.takeOver(matesGoal, std::move(back));
  mate.navigator.takeOver(goal, std::move(onward));
  if (!squadOf(unit).bumps || !walker.going()) {
    own(unit);
    own(other);
  }
  if (!squadOf(unit).crowd && goal != matesGoal) {
    turn.tell({.kind = Kind::Yield,
               .unit = other,
               .phrase = walker.state == State::Idle
                             ? "{unit} is in the way of {other}, so they exchange places."
                             : "{unit} is in the way of {other}, so they exchange goals.",
               .other = unit,
               .line = mate.line});
  }
  if (!walker.going()) return;
  mate.state = State::Going;
  mate.navigator.report(mate.line);
}

void Walkers::giveUp(const Turn& turn, int unit, int other) {
  Walker& walker = walkers_[unit];
  turn.tell({.kind = walker.going() ? Kind::Fail : Kind::Yield,
             .unit = unit,
             .phrase = walker.going() ? "{unit} gives up, because there is no room to get past {other}."
                       : other != kNobody
                           ? "{unit} gives up its place at {cell}, because of {other}."
                           : "{unit} gives up its place at {cell}, which it can no longer reach.",
             .other = other,
             .cell = turn.board.graph().cellOf(walker.navigator.goal()),
             .line = walker.line});
  walker.state = walker.going() || walker.state == State::Failed ? State::Failed : State::Idle;
  release(unit);
}

void Walkers::tellOnce(const Turn& turn, Event event) {
  Walker& walker = walkers_[event.unit];
  const int topic = (event.kind == Kind::Wait ? 0 : 2) + (mates(event.unit, event.other) ? 0 : 1);
  const int last = std::exchange(walker.toldAbout.at(topic), event.other + 1) - 1;
  if (last == event.other || (last != kNobody && mates(last, event.other))) return;
  event.line = walker.line;
  turn.tell(event);
}

std::int64_t Walkers::bytes() const {
  auto bytes =
      static_cast<std::int64_t>(owners_.size() * sizeof(std::int16_t) + walkers_.size() * sizeof(Walker));
  for (const Walker& walker : walkers_) bytes += walker.navigator.way().size() * std::int64_t{sizeof(Vertex)};
  return bytes;
}

}  // namespace pincer::live
