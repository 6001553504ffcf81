#include "live/staging/residual.hpp"

#include <map>
#include <utility>

#include "live/staging/far_horizon.hpp"
#include "scenario/parts.hpp"

namespace pincer::live::staging {
namespace {

/// In ticks. A door that stays shut for longer is taken to stay so for good, by the unit that is in it.
constexpr int kLongestClosure = 1 << 16;

/// The first tick after every stay that the door will close on. A live run allows those; a plan does not.
int endOfTrapping(const Board& board, int door, const Outlook& outlook) {
  const Cell cell = board.scenario().doors[door].cell;
  int end = board.tick();
  for (const Trajectory& trajectory : outlook.trajectories) {
    if (trajectory.cells.back() == cell) return kForever;
    for (int tick = end; tick < trajectory.last(); ++tick) {
      if (trajectory.at(tick) == cell && board.shutAt(door, tick)) end = tick + 1;
    }
  }
  const int unit = board.occupant(board.graph().vertexOf(cell));
  if (unit == kNobody || board.role(unit) != Role::Planned) return end;
  if (board.speed(unit) == 0) return kForever;
  int tick = firstFreeTick(board, unit);
  while (tick >= board.tick() && !board.shutAt(door, tick)) --tick;
  if (tick < board.tick()) return end;
  for (tick = firstFreeTick(board, unit); board.shutAt(door, tick); ++tick) {
    if (!board.mayChange(door) || tick > board.tick() + kLongestClosure) return kForever;
  }
  return std::max(end, tick);
}

}  // namespace

Residual::Residual(const Board& board, const Ledger& ledger, const Outlook& outlook, bool shutIn)
    : board_(board),
      ledger_(ledger),
      origin_(ledger.tick() - ledger.tick() % board.scenario().rate),
      numbers_(board.units(), kNobody) {
  const Scenario& source = board.scenario();
  scenario_.moves = source.moves;
  scenario_.rate = source.rate;
  if (source.lastTick) scenario_.lastTick = *source.lastTick - origin_;
  scenario_.regions = source.regions;
  scenario_.map = source.map;
  for (int y = 0; y < source.map.height; ++y) {
    for (int x = 0; x < source.map.width; ++x) {
      scenario_.map.ground[y * source.map.width + x] =
          static_cast<std::uint8_t>(board.graph().beatsOn(board.graph().vertexOf({x, y})));
    }
  }
  addUnits(outlook);
  addObstacles(outlook);
  for (int door = 0; door < std::ssize(source.doors); ++door) addDoor(door, outlook, shutIn);
  freeWalledIn();
}

Rule Residual::during(Rule rule, Ticks ticks) const {
  rule.after.clear();
  rule.atEnd = false;
  rule.time = {Rational(ticks.first - origin_, scenario_.rate), std::nullopt};
  if (ticks.last < board_.scenario().lastTick.value_or(kForever)) {
    rule.time.max = Rational(ticks.last - origin_, scenario_.rate);
  }
  return rule;
}

Rule Residual::keptUntil(Rule rule, int last) const {
  if (rule.sometime()) rule.verb = !rule.others.empty() ? Verb::Follow : Verb::Monitor;
  rule.duration = 0;
  rule.moment.reset();
  // Nobody has moved since the origin, and the planner proves more about rules that hold from the start.
  return during(std::move(rule), {origin_, last});
}

void Residual::addGraphRule(Verb verb, std::vector<int> subjects, const std::vector<Cell>& cells,
                            Ticks ticks) {
  if (subjects.empty() || ticks.first > board_.scenario().lastTick.value_or(kForever)) return;
  setting_.push_back(during(aboutCells(scenario_, {.subjects = std::move(subjects)}, verb, cells), ticks));
}

void Residual::keepOff(Cell cell, Ticks ticks) {
  std::vector<int> others = planned_;
  std::erase(others, board_.occupant(board_.graph().vertexOf(cell)));
  addGraphRule(Verb::Avoid, std::move(others), {cell}, ticks);
}

void Residual::addUnits(const Outlook& outlook) {
  for (int unit = 0; unit < board_.units(); ++unit) {
    if (board_.role(unit) != Role::Planned) continue;
    planned_.push_back(unit);
    numbers_[unit] = static_cast<int>(scenario_.units.size());
    scenario_.units.push_back({board_.scenario().units[unit].name, board_.cell(unit), board_.speed(unit)});
    if (board_.speed(unit) == 0) continue;
    const int pinned =
        std::max(outlook.standsUntil, ledger_.tick() == 0 ? 0 : firstFreeTick(board_, unit) - 1);
    if (pinned > origin_) addGraphRule(Verb::Stay, {unit}, {board_.cell(unit)}, {origin_, pinned});
  }
  for (const Trajectory& trajectory : outlook.trajectories) {
    numbers_[trajectory.unit] = static_cast<int>(scenario_.units.size());
    scenario_.units.push_back(scripted(trajectory));
  }
}

Unit Residual::scripted(const Trajectory& trajectory) const {
  Unit unit{board_.scenario().units[trajectory.unit].name, trajectory.cells[0], board_.speed(trajectory.unit),
            true};
  std::int64_t nextBeat = 1;
  for (int tick = trajectory.first + 1; tick <= trajectory.last(); ++tick) {
    if (trajectory.at(tick) == trajectory.at(tick - 1)) continue;
    const std::int64_t beat = clockOf(scenario_, unit).beatsBy(tick - origin_);
    if (beat > nextBeat) unit.route.emplace_back(Rational(beat - nextBeat, unit.speed));
    unit.route.emplace_back(trajectory.at(tick));
    nextBeat = beat + scenario_.map.at(trajectory.at(tick));
  }
  return unit;
}

void Residual::addObstacles(const Outlook& outlook) {
  std::map<int, std::vector<Cell>> byEnd;
  for (const Obstacle& obstacle : outlook.obstacles) {
    byEnd[obstacle.until].push_back(board_.graph().cellOf(obstacle.vertex));
  }
  for (const auto& [until, cells] : byEnd) addGraphRule(Verb::Avoid, planned_, cells, {origin_, until});
}

void Residual::addDoor(int index, const Outlook& outlook, bool shutIn) {
  const Door& source = board_.scenario().doors[index];
  Door& door = scenario_.doors.emplace_back(Door{source.name, source.cell});
  const int unit = board_.occupant(board_.graph().vertexOf(source.cell));
  if (!board_.mayChange(index)) {
    if (!board_.shut(index)) return;
    if (unit != kNobody && numbers_[unit] != kNobody) return keepOff(source.cell, {origin_, kForever});
    door.closed.push_back({0, std::nullopt});
    return;
  }
  if (shutIn && unit != kNobody && board_.role(unit) == Role::Planned) return;
  const int from = endOfTrapping(board_, index, outlook);
  if (from != kForever) door = doorFrom(source, from, origin_, scenario_.rate);
  // Up to then, rules stand in for its windows. Where a unit comes to stay, it blocks the door by itself.
  int taken = from == kForever ? board_.tick() : from;
  for (const Trajectory& trajectory : outlook.trajectories) {
    if (trajectory.cells.back() == source.cell) taken = std::max(taken, trajectory.last());
  }
  for (int tick = board_.tick(); tick < taken; ++tick) {
    const int first = tick;
    while (tick < taken && board_.shutAt(index, tick)) ++tick;
    if (tick > first) keepOff(source.cell, {first, tick - 1});
  }
  if (from == kForever && taken == board_.tick() && board_.shut(index)) {
    keepOff(source.cell, {origin_, kForever});
  }
}

/// A door blocks corners as a wall does, but can be stood in.
void Residual::freeWalledIn() {
  for (const Unit& unit : scenario_.units) {
    if (scenario_.map.walkable(unit.start)) continue;
    scenario_.map.ground[unit.start.y * scenario_.map.width + unit.start.x] = Map::kFloor;
    scenario_.doors.push_back({unit.name, unit.start});
    keepOff(unit.start, {origin_, kForever});
  }
}

Pausable<Residual::Outcome> Residual::plan(std::span<const Rule> rules, std::int64_t work, Budget& budget) {
  scenario_.rules.assign(rules.begin(), rules.end());
  scenario_.rules.insert(scenario_.rules.end(), setting_.begin(), setting_.end());
  scenario_.moments.clear();
  std::vector<int> moments;
  for (const Rule& rule : rules) {
    if (!rule.moment || std::ranges::count(moments, *rule.moment) > 0) continue;
    moments.push_back(*rule.moment);
    scenario_.moments.push_back(board_.scenario().moments[*rule.moment]);
    // A moment keeps its length when its longest rule is left out.
    scenario_.rules.push_back(
        {.duration = Rational(ledger_.length(*rule.moment), scenario_.rate), .moment = rule.moment});
  }
  const auto renumber = [&](std::optional<int>& moment) {
    if (moment) moment = static_cast<int>(std::ranges::find(moments, *moment) - moments.begin());
  };
  for (Rule& rule : scenario_.rules) {
    for (int& subject : rule.subjects) subject = numbers_[subject];
    for (int& other : rule.others) other = numbers_[other];
    renumber(rule.moment);
    for (int& moment : rule.after)
      moment = static_cast<int>(std::ranges::find(moments, moment) - moments.begin());
  }

  Answer answer = co_await planAhead(scenario_, work, budget);
  Outcome outcome{.status = answer.status, .keepsMost = answer.keepsMost};
  if (answer.status != Status::Solved) co_return outcome;
  Script& script = outcome.script;
  script.lastTick = origin_ + answer.plan.lastTick;
  for (const int unit : planned_) {
    script.trajectories.push_back({unit, origin_, std::move(answer.plan.paths[numbers_[unit]])});
    script.trajectories.back().trim();
  }
  script.aims.moments.assign(board_.scenario().moments.size(), kNoTick);
  for (std::size_t moment = 0; moment < moments.size(); ++moment) {
    script.aims.moments[moments[moment]] = std::max(ledger_.tick(), origin_ + answer.plan.moments[moment]);
  }
  co_return outcome;
}

}  // namespace pincer::live::staging
