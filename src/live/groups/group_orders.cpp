// The part of GroupMovement that turns a `go` into a goal for each unit.
#include <algorithm>
#include <memory>
#include <utility>

#include "live/groups/formation.hpp"
#include "live/groups/group_movement.hpp"
#include "live/groups/slots.hpp"
#include "scenario/waypoints.hpp"

namespace pincer::live {
namespace {

/// From here on one distance field costs less than a search each.
constexpr int kUnitsForAField = 16;

Squad squadFor(const Board& board, const Errand& errand, std::span<const int> units) {
  Squad squad{.bumps = errand.units > 1 && errand.formation() == Formation::Bump,
              .crowd = errand.units >= kUnitsForAField};
  const bool slowest = errand.units > March::kMostUnits
                           ? errand.options.get<Pace>(Option::Pace) == Pace::Slowest
                           : paceOf(errand.options) == Pace::Slowest;
  if (slowest) {
    squad.pace = board.speed(std::ranges::min(units, {}, [&](int unit) { return board.speed(unit); }));
  }
  return squad;
}

void tellOfBadGround(const Turn& turn, const Errand& errand, Vertex wanted, int unit) {
  turn.tell(
      {.kind = Event::Kind::Order,
       .unit = unit,
       .phrase = isWater(turn.board, wanted)
                     ? "The goal on line {line} is in the water, so the group of {unit} gathers at {cell}."
                     : "The goal on line {line} is a wall, so the group of {unit} gathers at {cell}.",
       .cell = turn.board.graph().cellOf(errand.leader),
       .line = errand.line});
}

}  // namespace

void GroupMovement::go(const Turn& turn, const Order& order, std::span<const int> units) {
  itineraries_.add(order, units);
  if (order.place) send(turn, {*order.place, order.options, order.line}, units);
}

void GroupMovement::goOnToWaypoints(const Turn& turn) {
  std::vector<Itineraries::Leg> legs = itineraries_.takeDue(turn.board, walkers_);
  for (const auto& [errand, units] : legs) {
    for (const int unit : units) {
      errands_.leave(turn.board, walkers_, unit);
      walkers_.release(unit);
      walkers_[unit].setbacks = 0;
    }
  }
  for (auto& [errand, units] : legs) {
    turn.tell(
        {.kind = Event::Kind::Order,
         .unit = units[0],
         .phrase = units.size() > 1 ? "The group of {unit} goes on to {cell}." : "{unit} goes on to {cell}.",
         .cell = turn.board.graph().cellOf(middleOf(turn.board, errand.place)),
         .line = errand.line});
    send(turn, std::move(errand), units);
  }
}

void GroupMovement::send(const Turn& turn, Errand errand, std::span<const int> units) {
  const Board& board = turn.board;
  errand.units = static_cast<int>(units.size());
  errand.leader = middleOf(board, errand.place);
  const Squad squad = squadFor(board, errand, units);
  const int number = walkers_.addSquad(squad);
  const auto options =
      errand.options == Options() ? nullptr : std::make_shared<const Options>(errand.options);
  for (const int unit : units) {
    ordered_[unit] = options;
    navigate(board, unit, {});
    Walker& walker = walkers_[unit];
    walker.squad = number;
    walker.line = errand.line;
    walker.toldAbout = {};
    walker.announced = false;
    walker.paceUsed = squad.beatsBy(board, std::max(0, board.tick() - 1));
    if (walker.navigator.options().search == SearchChoice::Jps &&
        !search::jumpPointsApply(board.graph(), walker.navigator.tolls(board))) {
      turn.tell({.kind = Event::Kind::Order,
                 .unit = unit,
                 .phrase = "{unit} searches with A*, because jump points do not hold on this map.",
                 .line = errand.line});
    }
  }
  if (units.size() == 1) return sendAlone(turn, std::move(errand), units[0]);
  sendGroup(turn, std::move(errand), units);
}

void GroupMovement::sendAlone(const Turn& turn, Errand errand, int unit) {
  const Vertex goal = loneGoal(turn, errand, unit);
  errands_.begin({&unit, 1}, std::make_shared<Errand>(std::move(errand)));
  setOut(turn, unit, goal, {goal, 0});
}

Vertex GroupMovement::loneGoal(const Turn& turn, const Errand& errand, int unit) {
  const Board& board = turn.board;
  const Vertex wanted = errand.leader;
  const int owner = walkers_.owner(wanted);
  if (owner == kNobody) return wanted;
  const Vertex former =
      errands_.repeatedBy(board, errand, {&unit, 1}) != nullptr ? errands_.lastGoal(unit) : kNowhere;
  if (former != kNowhere && walkers_.owner(former) == kNobody) return former;
  if (!walkers_[owner].going() && errand.place.bounds.single()) {
    const int newcomer = unit;
    walkers_.giveUp(turn, owner, newcomer);
    return wanted;
  }
  const Vertex goal = nextFreeNear(board, wanted, walkers_[unit].squad);
  if (goal != kNowhere && !errand.place.contains(board.graph().cellOf(goal))) {
    turn.tell({.kind = Event::Kind::Order,
               .unit = unit,
               .phrase = "{unit} goes to {cell} instead, because its goal is taken by {other}.",
               .other = owner,
               .cell = board.graph().cellOf(goal),
               .line = errand.line});
  }
  return goal;
}

/// Thousands of orders for one cell would each search through all the cells that the others have taken.
Vertex GroupMovement::nextFreeNear(const Board& board, Vertex origin, int squad) {
  if (rally_.origin != origin || rally_.tick != board.tick() || rally_.squad + 1 != squad ||
      rally_.search != nearest_.searches()) {
    nearest_.begin(board, origin);
    rally_ = {.origin = origin, .tick = board.tick(), .search = nearest_.searches()};
  }
  rally_.squad = squad;
  for (;; ++rally_.passed) {
    const Vertex vertex = nearest_.nth(board, rally_.passed);
    if (vertex == kNowhere || (board.graph().unobstructed(vertex) && walkers_.owner(vertex) == kNobody)) {
      return vertex;
    }
  }
}

void GroupMovement::sendGroup(const Turn& turn, Errand errand, std::span<const int> units) {
  const Board& board = turn.board;
  const Graph& graph = board.graph();
  const int number = walkers_[units[0]].squad;
  const Vertex wanted = errand.leader;
  const Errand* last = errands_.repeatedBy(board, errand, units);
  const bool ledBefore = last != nullptr && last->leader != kNowhere;
  errand.leader = nearestGround(board, graph.cellOf(wanted),
                                ledBefore ? graph.cellOf(last->leader) : board.cell(units[0]));
  if (errand.leader != wanted && errand.leader != kNowhere) tellOfBadGround(turn, errand, wanted, units[0]);

  std::vector<Cell> starts;
  std::vector<Vertex> former;
  for (const int unit : units) {
    starts.push_back(board.cell(unit));
    if (ledBefore && last->leader == errand.leader) former.push_back(errands_.lastGoal(unit));
  }
  const Cell facing = facingOf(graph.cellOf(wanted) - centreOf(starts));
  const Squad& squad = walkers_.squad(number);
  if (!squad.bumps) errand.shape = last != nullptr ? last->shape : shapeFor(errand.options, starts, facing);
  const auto halted = [&](int unit) { return errands_.hadHalted(unit); };
  if (last != nullptr && std::ranges::all_of(units, halted)) gatherings_.stayPut(board, number, units);

  const auto shared = std::make_shared<const Errand>(std::move(errand));
  errands_.begin(units, shared);
  if (squad.bumps || shared->leader == kNowhere) return huddle(turn, *shared, units, former);
  dealOut(turn, *shared, units, former);
  if (paceOf(shared->options) != Pace::Slowest) return;
  if (shared->units > March::kMostUnits) {
    return turn.tell(
        {.kind = Event::Kind::Order,
         .unit = units[0],
         .phrase = "The group of {unit} forms up only at its goal, because it has more than {number} units.",
         .number = March::kMostUnits,
         .line = shared->line});
  }
  // Units that keep their goals have left the march behind them.
  if (std::ranges::all_of(former, [](Vertex goal) { return goal == kNowhere; })) {
    walkers_.squad(number).inFormation = true;
    marches_.emplace_back(shared, number, std::vector(units.begin(), units.end()), facing);
  }
}

/// All make for one cell, but for those that had arrived before the order was repeated.
void GroupMovement::huddle(const Turn& turn, const Errand& errand, std::span<const int> units,
                           std::span<const Vertex> former) {
  const Vertex goal = freeNear(turn.board, errand.leader);
  for (std::size_t index = 0; index < units.size(); ++index) {
    const bool stays = !former.empty() && former[index] != kNowhere;
    setOut(turn, units[index], stays ? former[index] : goal, {errand.leader, 0});
    if (stays) walkers_.arrive(turn, units[index]);
  }
}

void GroupMovement::dealOut(const Turn& turn, const Errand& errand, std::span<const int> units,
                            std::span<const Vertex> former) {
  const Slots slots = slotsFor(turn.board, nearest_, errand, units, former,
                               [&](Vertex vertex) { return walkers_.owner(vertex) == kNobody; });
  if (!slots.matched) {
    walkers_.squadOf(units[0]).unmatched = true;
    unmatched_.emplace_back(walkers_[units[0]].squad, std::vector(units.begin(), units.end()));
  }
  for (std::size_t index = 0; index < units.size(); ++index) {
    setOut(turn, units[index], slots.goals[index], {errand.leader, slots.radius});
  }
}

void GroupMovement::resume(const Turn& turn, const March& march) {
  const std::vector<int>& units = march.units();
  for (const int unit : units) walkers_.release(unit);
  errands_.begin(units, march.errand());
  dealOut(turn, *march.errand(), units, {});
  // On the way they may have exchanged their places in the shape.
  if (!std::exchange(walkers_.squadOf(units[0]).unmatched, true)) {
    unmatched_.emplace_back(walkers_[units[0]].squad, units);
  }
}

void GroupMovement::setOut(const Turn& turn, int unit, Vertex goal, Hub hub) {
  Walker& walker = walkers_[unit];
  const Squad& squad = walkers_.squadOf(unit);
  walker.state = goal == kNowhere ? Walker::State::Failed : Walker::State::Going;
  if (goal == kNowhere) {
    walkers_.release(unit);
    return turn.tell({.kind = Event::Kind::Fail,
                      .unit = unit,
                      .phrase = "{unit} gives up, because no cell is free at its goal.",
                      .line = walker.line});
  }
  const SearchChoice choice = walker.navigator.options().search;
  const bool flows = choice == SearchChoice::Flow || (choice == SearchChoice::Auto && squad.crowd);
  // A field would first draw one that is there already toward the hub.
  const bool there = turn.board.vertex(unit) == goal;
  walker.navigator.setOut(turn.board, goal, flows && !there ? hub : Hub{}, walker.line);
  if (!squad.bumps) walkers_.own(unit);
}

}  // namespace pincer::live
