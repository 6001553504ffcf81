#include "live/staging/script.hpp"

#include "scenario/limits.hpp"

namespace pincer::live::staging {
namespace {

std::optional<Cause> hindranceToStep(const Board& board, const Outlook& outlook, const Trajectory& trajectory,
                                     int tick) {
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
  if (door >= 0 && board.shutAt(door, tick)) {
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
  for (const Trajectory& trajectory : outlook.trajectories) last = std::max(last, trajectory.last());
  for (const Trajectory& trajectory : script.trajectories) {
    if (board.role(trajectory.unit) == Role::Planned) last = std::max(last, trajectory.last());
  }
  return last;
}

void place(const Board& board, const Script& script, const Outlook& outlook, int tick,
           std::vector<Cell>& cells) {
  for (const Trajectory& trajectory : outlook.trajectories) cells[trajectory.unit] = trajectory.at(tick);
  for (const Trajectory& trajectory : script.trajectories) {
    if (board.role(trajectory.unit) == Role::Planned) cells[trajectory.unit] = trajectory.at(tick);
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
  const int last = lastStepOf(board, script, outlook);
  for (int tick = board.tick(); tick <= last; ++tick) {
    for (const Trajectory& trajectory : script.trajectories) {
      if (board.role(trajectory.unit) != Role::Planned) continue;
      if (const auto cause = hindranceToStep(board, outlook, trajectory, tick)) return cause;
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

std::vector<Cell> cellsAt(const Board& board, const Script& script, const Outlook& outlook, int tick) {
  std::vector<Cell> cells(board.units());
  place(board, script, outlook, tick, cells);
  return cells;
}

Rehearsal rehearse(const Board& board, Ledger ledger, const Script& script, const Outlook& outlook) {
  const Scenario& scenario = board.scenario();
  Rehearsal rehearsal;
  const int lastStep = lastStepOf(board, script, outlook);
  rehearsal.lastTick = scenario.lastTick.value_or(std::max(script.lastTick, lastStep));
  const int end = std::max(rehearsal.lastTick, board.tick());
  ledger.endAt(end);
  std::vector<Cell> cells(board.units());
  for (int tick = ledger.tick(); tick <= end;) {
    place(board, script, outlook, tick, cells);
    ledger.observe(scenario, tick, cells, script.aims);
    tick = tick < lastStep ? tick + 1 : ledger.nextTickThatCounts(scenario, script.aims);
  }
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    const Ticks window = ledger.window(scenario, rule).value_or(Ticks{});
    const int needed = scenario.rules[rule].atEnd ? 0 : window.last == kForever ? window.first : window.last;
    rehearsal.held.push_back(ledger.held(scenario, rule) && needed <= limits::kLastTick);
    if (rehearsal.held.back()) rehearsal.lastTick = std::max(rehearsal.lastTick, needed);
  }
  return rehearsal;
}

}  // namespace pincer::live::staging
