#include "live/staging/script.hpp"

#include "scenario/limits.hpp"

namespace pincer::live::staging {
namespace {

std::optional<Cause> hindranceToStep(const Board& board, const Aims& aims, const Outlook& outlook,
                                     const Trajectory& trajectory, int tick) {
  const Graph& graph = board.graph();
  const Cell from = trajectory.at(tick - 1);
  const Cell to = trajectory.at(tick);
  for (const Trajectory& other : outlook.trajectories) {
    if (collide(from, to, other.at(tick - 1), other.at(tick))) {
      return Cause{.kind = Cause::Kind::InTheWay, .unit = trajectory.unit, .other = other.unit, .cell = to};
    }
  }
  const Vertex vertex = graph.vertexOf(to);
  const int door = graph.doorAt(vertex);
  if (from == to) return std::nullopt;
  for (const Cell cell : {to, Cell{from.x, to.y}, Cell{to.x, from.y}}) {
    if (cell != from && !graph.passable(graph.vertexOf(cell))) {
      return Cause{.kind = Cause::Kind::Wall, .unit = trajectory.unit, .cell = cell};
    }
  }
  if (door >= 0 && board.shutAt(door, tick, aims.moments)) {
    return Cause{.kind = Cause::Kind::Door, .unit = trajectory.unit, .door = door, .cell = to};
  }
  const auto obstacle = std::ranges::lower_bound(outlook.obstacles, vertex, {}, &Obstacle::vertex);
  if (obstacle == outlook.obstacles.end() || obstacle->vertex != vertex || obstacle->until < tick) {
    return std::nullopt;
  }
  return Cause{.kind = Cause::Kind::InTheWay, .unit = trajectory.unit, .other = obstacle->unit, .cell = to};
}

int lastStepOf(const Board& board, const Script& script, const Outlook& outlook) {
  int last = board.tick() - 1;
  for (const Trajectory& trajectory : outlook.trajectories) {
    if (!isLooping(board, trajectory.unit)) last = std::max(last, trajectory.last());
  }
  for (const Trajectory& trajectory : script.trajectories) {
    if (board.role(trajectory.unit) == Role::Planned) last = std::max(last, trajectory.last());
  }
  return last;
}

int endOf(const Board& board, const Script& script, const Outlook& outlook) {
  return board.scenario().lastTick.value_or(
      std::max({script.lastTick, outlook.lastsUntil, lastStepOf(board, script, outlook)}));
}

Poses blankPoses(const Board& board, const Ledger& ledger) {
  return {std::vector<Cell>(board.units()), std::vector<int>(ledger.restless() ? board.units() : 0)};
}

void place(const Board& board, const Script& script, const Outlook& outlook, int tick, Poses& poses) {
  const auto put = [&](const Trajectory& trajectory) {
    poses.cells[trajectory.unit] = trajectory.at(tick);
    if (!poses.facings.empty()) poses.facings[trajectory.unit] = trajectory.facingAt(board, tick);
  };
  for (const Trajectory& trajectory : outlook.trajectories) put(trajectory);
  for (const Trajectory& trajectory : script.trajectories) {
    if (board.role(trajectory.unit) == Role::Planned) put(trajectory);
  }
}

}  // namespace

std::optional<Cause> hindranceTo(const Board& board, const Script& script, const Outlook& outlook) {
  for (const Trajectory& trajectory : script.trajectories) {
    const Cell cell = board.cell(trajectory.unit);
    if (board.role(trajectory.unit) == Role::Planned && cell != trajectory.at(board.tick() - 1)) {
      return Cause{
          .kind = Cause::Kind::HeldUp, .unit = trajectory.unit, .other = trajectory.unit, .cell = cell};
    }
  }
  const bool loops = std::ranges::any_of(
      outlook.trajectories, [&](const Trajectory& other) { return isLooping(board, other.unit); });
  const int last = loops ? endOf(board, script, outlook) : lastStepOf(board, script, outlook);
  for (int tick = board.tick(); tick <= last; ++tick) {
    for (const Trajectory& trajectory : script.trajectories) {
      if (board.role(trajectory.unit) != Role::Planned) continue;
      if (const auto cause = hindranceToStep(board, script.aims, outlook, trajectory, tick)) return cause;
    }
  }
  return std::nullopt;
}

void delay(Script& script, int from, int ticks) {
  for (Trajectory& trajectory : script.trajectories) {
    if (trajectory.last() >= from) trajectory.first += ticks;
  }
  for (int& moment : script.aims.moments) moment += moment >= from ? ticks : 0;
  script.lastTick += ticks;
}

Poses posesAt(const Board& board, const Ledger& ledger, const Script& script, const Outlook& outlook,
              int tick) {
  Poses poses = blankPoses(board, ledger);
  place(board, script, outlook, tick, poses);
  return poses;
}

Rehearsal rehearse(const Board& board, Ledger ledger, const Script& script, const Outlook& outlook) {
  const Scenario& scenario = board.scenario();
  Rehearsal rehearsal;
  const int lastStep = lastStepOf(board, script, outlook);
  rehearsal.lastTick = endOf(board, script, outlook);
  const int end = std::max(rehearsal.lastTick, board.tick());
  ledger.endAt(end);
  Poses poses = blankPoses(board, ledger);
  for (int tick = ledger.tick(); tick <= end;) {
    place(board, script, outlook, tick, poses);
    ledger.observe(board, tick, poses, script.aims);
    tick = tick < lastStep ? tick + 1 : ledger.nextTickThatCounts(scenario, script.aims);
  }
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    const Ticks window = ledger.window(scenario, rule).value_or(Ticks{});
    const int needed = scenario.rules[rule].atEnd ? 0 : window.last == kForever ? window.first : window.last;
    rehearsal.held.push_back(ledger.held(scenario, rule) &&
                             needed <= (ledger.restless() ? end : limits::kLastTick));
    if (!rehearsal.held.back()) continue;
    // A moment that does not come counts as the last tick.
    const int past = scenario.rules[rule].until ? ledger.metAt(scenario, rule) + 1 : 0;
    rehearsal.lastTick = std::max({rehearsal.lastTick, needed, past});
  }
  return rehearsal;
}

}  // namespace pincer::live::staging
