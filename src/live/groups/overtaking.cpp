#include "live/groups/overtaking.hpp"

#include <algorithm>
#include <span>

#include "live/groups/corridors.hpp"
#include "live/groups/detours.hpp"
#include "live/groups/yielding.hpp"

namespace pincer::live {
namespace {

/// To pull out and in again.
constexpr int kStepsForALane = 2;
/// For a way round several that walk abreast.
constexpr int kMostStepsRound = 12;
constexpr int kStepsToGetAhead = 12;
constexpr int kWorkToGetRound = 512;

/// In cells per unit of time.
int paceOf(const Board& board, const Walkers& walkers, int unit) {
  return walkers[unit].going() && walkers.squadOf(unit).pace > 0 ? walkers.squadOf(unit).pace
                                                                 : board.speed(unit);
}

/// The steps that it could add to its way and still be sooner than behind `other`.
int stepsToSpare(const Board& board, const Walkers& walkers, int unit, int other) {
  const Walker& ahead = walkers[other];
  const int slower = paceOf(board, walkers, other);
  if (slower == 0 ||
      (ahead.state != Walker::State::Absent && (ahead.way().empty() || ahead.standsAside(board)))) {
    return 0;
  }
  return (walkers[unit].way().left() * (paceOf(board, walkers, unit) - slower) - 1) / slower;
}

bool pullsOut(const Turn& turn, Walkers& walkers, int unit) {
  const Choices lane = laneFor(turn, walkers, unit);
  if (lane.count == 0 || !turn.traffic.step(unit, lane.vertices[0])) return false;
  walkers[unit].navigator.detour(turn.board.graph(), std::span(lane.vertices).first(lane.count));
  return true;
}

bool goesRound(Turn& turn, Walkers& walkers, int unit, int spare) {
  const Board& board = turn.board;
  const Way& way = walkers[unit].way();
  if (narrow(board.graph(), way.next())) return false;
  const auto barred = [&](Vertex, Vertex to) { return !vacant(turn, to) || board.graph().doorAt(to) >= 0; };
  int joins = std::min(kStepsToGetAhead, way.size()) - 1;
  while (joins > 0 && barred(kNowhere, way[joins])) --joins;
  return joins > 0 &&
         takeDetour(turn, walkers, unit,
                    {joins, std::min(spare, kMostStepsRound), kWorkToGetRound, barred}) &&
         turn.traffic.step(unit, way.next());
}

}  // namespace

bool overtakes(Turn& turn, Walkers& walkers, int unit) {
  const Walker& walker = walkers[unit];
  const int other = turn.traffic.holder(walker.way().next());
  if (!walker.going()) return false;
  const bool inACrowd = walkers.mates(unit, other) && walkers.squadOf(unit).crowd;
  if (const int spare = stepsToSpare(turn.board, walkers, unit, other); spare >= kStepsForALane) {
    return pullsOut(turn, walkers, unit) || (!inACrowd && goesRound(turn, walkers, unit, spare));
  }
  return !walker.insists() && walkers[other].going() && turn.traffic.settled(other) &&
         (walker.progress.stalled > 0 || inACrowd) && pullsOut(turn, walkers, unit);
}

}  // namespace pincer::live
