#include "live/world.hpp"

#include <algorithm>

#include "scenario/changing_map.hpp"
#include "scenario/parts.hpp"

namespace pincer::live {
namespace {

constexpr int kBytesPerVertex = 10;
constexpr int kBytesPerUnit = 64;

Role roleFor(const Order& order) {
  switch (order.deed) {
    case Deed::Hold: return Role::Held;
    case Deed::Steer: return Role::Steered;
    case Deed::Hunt: return Role::Hunter;
    case Deed::Flee: return order.flight() == Flight::User ? Role::Steered : Role::Prey;
    default: return Role::Walker;
  }
}

}  // namespace

World::World(const Scenario& scenario, std::vector<Event>& events)
    : board_(scenario),
      traffic_(board_),
      steering_(scenario),
      groups_(board_),
      orders_(ordersInTime(scenario)),
      endings_(scenario.units.size(), Activity::Idle) {
  std::vector<Role> roles(scenario.units.size(), Role::Walker);
  for (const Rule& rule : scenario.rules) {
    for (const int unit : partiesTo(rule)) roles[unit] = Role::Planned;
  }
  for (int unit = 0; unit < board_.units(); ++unit) {
    board_.setRole(unit, scenario.units[unit].scripted ? Role::Routed : roles[unit]);
  }
  for (int unit = 0; unit < board_.units(); ++unit) {
    if (board_.role(unit) == Role::Walker) groups_.rest(board_, unit);
  }
  Turn turn{board_, traffic_, events};
  beginTraffic(turn);
  giveOrders(turn);
  staging_.review(turn);
}

void World::rebind(const Scenario& scenario) {
  board_.rebind(scenario);
  orders_ = ordersInTime(scenario);
}

void World::beginTraffic(const Turn& turn) {
  traffic_.begin(board_, [this, &turn](int unit, int pusher, int first) {
    return groups_.makeWay(turn, unit, pusher, first);
  });
}

void World::advance(std::vector<Event>& events) {
  const int allowance = board_.scenario().budget.value_or(kDefaultBudget) - overdraft_;
  Turn turn{board_, traffic_, events, allowance};
  board_.beginTick();
  beginTraffic(turn);
  giveOrders(turn);
  moveUnits(turn);
  for (int unit = 0; unit < board_.units(); ++unit) {
    if (traffic_.moved(unit)) lastStep_ = board_.tick();
  }
  board_.endTick(traffic_.vertices());
  groups_.review(turn);
  staging_.review(turn);
  endChases(turn);
  workDone_ = allowance - turn.work;
  overdraft_ = std::max(0, -turn.work);
}

void World::giveOrders(Turn& turn) {
  const Scenario& scenario = board_.scenario();
  std::vector<const Order*> goOrders;
  std::vector<int> latestLine;
  const std::size_t first = given_;
  for (; given_ < orders_.size() && scenario.orders[orders_[given_]].tick(scenario.rate) == board_.tick();
       ++given_) {
    const Order& order = scenario.orders[orders_[given_]];
    if (order.changesMap()) changeMap(order);
    if (order.deed == Deed::Go) goOrders.push_back(&order);
    latestLine.resize(board_.units());
    for (const int unit : order.subjects) {
      command(turn, unit, order);
      if (order.deed != Deed::Navigate) latestLine[unit] = order.line;
    }
  }
  turn.orders = std::span(orders_).subspan(first, given_ - first);
  // Goals are handed out last, when it is known what has changed and who is leaving.
  for (const Order* order : goOrders) {
    std::vector<int> units;
    for (const int unit : order->subjects) {
      if (latestLine[unit] == order->line && board_.speed(unit) > 0) {
        units.push_back(unit);
        continue;
      }
      turn.tell({.kind = board_.speed(unit) > 0 ? Event::Kind::Order : Event::Kind::Fail,
                 .unit = unit,
                 .phrase = board_.speed(unit) > 0
                               ? "{unit} drops its order on line {line} for the one on line {number}."
                               : "{unit} cannot go anywhere, because its speed is 0.",
                 .number = latestLine[unit],
                 .line = order->line});
    }
    if (!units.empty()) groups_.go(turn, *order, units);
  }
}

void World::changeMap(const Order& order) {
  if (order.deed < Deed::Wall) {
    return board_.setDoor(doorOf(board_.scenario(), order), order.deed == Deed::Close);
  }
  for (const Cell cell : cellsSetBy(board_.scenario(), order)) {
    board_.setGround(cell, order.deed == Deed::Wall ? Map::kWall : Map::kFloor);
  }
}

void World::command(Turn& turn, int unit, const Order& order) {
  if (order.deed == Deed::Navigate) return groups_.navigate(board_, unit, order.options);
  // Prey that stops being steered stands its ground, and is not pushed about by its hunters.
  const bool pauses = order.deed == Deed::Stop && board_.role(unit) == Role::Steered;
  if (!board_.scenario().units[unit].scripted) {
    assign(turn, unit, pauses ? Role::Steered : roleFor(order), order.line);
  }
  if (board_.role(unit) == Role::Steered) {
    steering_.steer(unit, order.deed == Deed::Steer ? std::optional(order.heading) : std::nullopt,
                    order.line);
  }
  if (order.deed == Deed::Go) groups_.leavePlace(unit);
  if (order.deed == Deed::Hunt || order.deed == Deed::Flee) pursuit_.order(turn, unit, order);
}

void World::assign(Turn& turn, int unit, Role role, int line) {
  if (board_.role(unit) == Role::Hunter || (board_.role(unit) == Role::Planned && board_.tick() > 0)) {
    turn.tell({.kind = Event::Kind::Order,
               .unit = unit,
               .phrase = board_.role(unit) == Role::Hunter
                             ? "{unit} calls off its hunt for the order on line {line}."
                             : "{unit} leaves the plan for the order on line {line}.",
               .line = line});
  }
  groups_.dismiss(turn, unit, line);
  pursuit_.dismiss(unit);
  board_.setRole(unit, role);
  endings_[unit] = Activity::Idle;
  if (board_.role(unit) == Role::Walker) groups_.rest(board_, unit);
}

void World::moveUnits(Turn& turn) {
  // Walkers think first, since they may be pushed. A chase is left half of the work, and any that they do not
  // need.
  const int forChases = pursuit_.busy(board_) ? std::max(0, turn.work / 2) : 0;
  turn.work -= forChases;
  groups_.think(turn);
  turn.work += forChases;
  steering_.intend(turn);
  staging_.move(turn);
  steering_.move(turn);
  pursuit_.move(turn);
  groups_.move(turn);
}

void World::endChases(Turn& turn) {
  for (const auto [unit, activity] : pursuit_.judge(turn)) {
    groups_.dismiss(turn, unit, 0);
    pursuit_.dismiss(unit);
    endings_[unit] = activity;
    board_.setRole(unit, board_.scenario().units[unit].scripted ? Role::Held : Role::Walker);
    if (board_.role(unit) == Role::Walker) groups_.rest(board_, unit);
  }
}

bool World::settled() const {
  // Whoever waits for a unit or a door gets a beat to see that it is free.
  const bool quiet = board_.tick() - lastStep_ >= board_.scenario().rate;
  return quiet && given_ == orders_.size() && !steering_.busy(board_) && !staging_.busy(board_) &&
         !pursuit_.busy(board_) && !groups_.busy(board_);
}

Overlay World::overlay() const {
  Overlay overlay{endings_};
  for (int unit = 0; unit < board_.units(); ++unit) {
    if (board_.role(unit) == Role::Held && endings_[unit] == Activity::Idle) {
      overlay.activities[unit] = Activity::Holding;
    }
  }
  groups_.describe(board_, overlay);
  steering_.describe(board_, overlay);
  staging_.describe(board_, overlay);
  pursuit_.describe(board_, overlay);
  return overlay;
}

std::int64_t World::bytes() const {
  return std::int64_t{board_.graph().vertices()} * kBytesPerVertex + board_.units() * kBytesPerUnit +
         groups_.bytes() + pursuit_.bytes();
}

}  // namespace pincer::live
