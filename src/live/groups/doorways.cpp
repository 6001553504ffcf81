#include "live/groups/doorways.hpp"

#include "live/groups/yielding.hpp"

namespace pincer::live {

int chancesToLeave(const Board& board, int unit, Vertex vertex) {
  if (!timedDoorAt(board, vertex)) return kBeatsOfWarning;
  const int door = board.graph().doorAt(vertex);
  const int owed = vertex == board.vertex(unit) ? board.beatsOwed(unit) : board.graph().beatsOn(vertex) - 1;
  int tick = board.tick();
  for (int chances = 0; chances < kBeatsOfWarning; ++chances) {
    for (const int leaves = board.nextBeat(unit, owed + chances); tick < leaves; ++tick) {
      if (board.shutAt(door, tick)) return chances;
    }
  }
  return kBeatsOfWarning;
}

bool leavesInTime(const Board& board, Vertex vertex) {
  const int door = board.graph().doorAt(vertex);
  return door >= 0 && !board.wasShut(door) && board.mayChange(door);
}

int doorThatWouldTrap(const Board& board, int unit, const Way& way) {
  const Graph& graph = board.graph();
  if (way.size() < 2 || graph.doorAt(way[1]) < 0 || !timedDoorAt(board, way[0])) return -1;
  int beats = graph.beatsOn(way[0]);
  for (int step = 1; step < way.size() && graph.doorAt(way[step]) >= 0; ++step) {
    const int door = graph.doorAt(way[step]);
    int tick = board.nextBeat(unit, beats - 1);
    beats += graph.beatsOn(way[step]);
    for (const int leaves = board.nextBeat(unit, beats - 1); tick < leaves; ++tick) {
      if (board.shutAt(door, tick)) return door;
    }
  }
  return -1;
}

int unitThatWouldTrap(const Turn& turn, int unit, const Way& way) {
  const Board& board = turn.board;
  if (way.size() < 2 || vacant(turn, way[1])) return kNobody;
  const int other = turn.traffic.holder(way[1]);
  if (other == kNobody || board.speed(other) == 0) return other;
  const Graph& graph = board.graph();
  const int lastChance = graph.beatsOn(way[0]) - 2 + chancesToLeave(board, unit, way[0]);
  const int owed = turn.traffic.moved(other) ? graph.beatsOn(way[1]) - 1 : board.beatsOwed(other);
  return board.nextBeat(other, owed) > board.nextBeat(unit, lastChance) ? other : kNobody;
}

Vertex refugeFrom(const Turn& turn, Vertex door, Vertex wanted) {
  const Graph& graph = turn.board.graph();
  Vertex refuge = kNowhere;
  graph.forExits(door, [&](Vertex vertex, int) {
    if ((refuge == kNowhere || vertex == wanted) && graph.doorAt(vertex) < 0 && vacant(turn, vertex)) {
      refuge = vertex;
    }
  });
  return refuge;
}

bool stepAlongWay(const Turn& turn, int unit, const Way& way) {
  if (!turn.traffic.step(unit, way.next())) return false;
  if (!shutsSoon(turn.board, unit, way.next())) return true;
  if (way.size() > 1 && refugeFrom(turn, way[0], way[1]) == way[1]) {
    turn.traffic.reserve(way[1], unit);
  } else {
    turn.traffic.reserveBehind(unit);
  }
  return true;
}

bool backsOutFor(const Turn& turn, const Walkers& walkers, int unit, int other) {
  const Vertex door = turn.board.vertex(unit);
  if (other == kNobody || !walkers[other].going() || walkers[other].way().next() != door) return false;
  const Vertex refuge = refugeFrom(turn, door, kNowhere);
  return refuge != kNowhere && turn.traffic.step(unit, refuge);
}

}  // namespace pincer::live
