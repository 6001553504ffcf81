#include "live/pursuit/flight.hpp"

#include <algorithm>
#include <tuple>

namespace pincer::live::chase {
namespace {

/// What greedy prey thinks of a cell: more is better.
auto worthOf(const Situation& situation, Vertex vertex) {
  const Graph& graph = situation.graph;
  const Cell cell = graph.cellOf(vertex);
  bool safe = true;
  int nearest = kNever;
  for (const int hunter : situation.hunters) {
    safe = safe && !graph.adjacent(situation.vertexOf(hunter), vertex);
    nearest = std::min(nearest, squaredDistance(cell, graph.cellOf(situation.vertexOf(hunter))));
  }
  const Cell home =
      situation.refuge.exists() ? situation.refuge.nearest(graph, graph.cellOf(situation.here())) : cell;
  return std::tuple(situation.refuge.contains(cell), safe, nearest, -squaredDistance(cell, home));
}

}  // namespace

int stepsToHunter(const Situation& situation, Vertex vertex) {
  int nearest = kNever;
  for (const int hunter : situation.hunters) {
    nearest = std::min(nearest, situation.stepsApart(situation.vertexOf(hunter), vertex));
  }
  return nearest;
}

Vertex greedyStep(const Situation& situation) {
  Vertex best = kNowhere;
  Vertex straightOn = kNowhere;
  const auto standing = worthOf(situation, situation.here());
  auto most = standing;
  situation.graph.forExits(situation.here(), [&](Vertex next, int) {
    const int other = situation.board.occupant(next);
    const bool taken = situation.turn.traffic.claimant(next) != kNobody ||
                       (other != kNobody && situation.vertexOf(other) == next);
    if (taken || !situation.board.mayEnter(situation.unit, next)) return;
    const auto worth = worthOf(situation, next);
    if (worth > standing && next - situation.here() == situation.stride) straightOn = next;
    if (worth <= most) return;
    most = worth;
    best = next;
  });
  if (straightOn == kNowhere || situation.hunters.empty()) return best;
  const auto worth = worthOf(situation, straightOn);
  const bool asGood = std::get<0>(worth) == std::get<0>(most) && std::get<1>(worth) == std::get<1>(most) &&
                      stepsToHunter(situation, straightOn) >= stepsToHunter(situation, best);
  return asGood ? straightOn : best;
}

bool Greedy::think(const Situation& situation, Meter&) {
  awaitsDoor_ = false;
  situation.graph.forExits(situation.here(), [&](Vertex next, int) {
    const int door = situation.graph.doorAt(next);
    awaitsDoor_ = awaitsDoor_ || (door >= 0 && situation.board.mayChange(door) &&
                                  worthOf(situation, next) > worthOf(situation, situation.here()));
  });
  return true;
}

bool Dash::chooseGoal(const Situation& situation, Meter& meter) {
  while (!meter.spent()) {
    const Vertex vertex = times_.take();
    if (vertex == kNowhere || situation.refuge.contains(situation.graph.cellOf(vertex))) {
      if (vertex != kNowhere) goal_ = vertex;
      return true;
    }
    meter.expand(Meter::kSpreadCell);
    times_.spread(situation.board, vertex, ArrivalTimes::kAllTags);
  }
  return false;
}

bool Dash::think(const Situation& situation, Meter& meter) {
  const bool doubtful = goal_ == kNowhere || chaser_.cutOff() || !passable(situation.board, goal_, kNowhere);
  if (!spreading_ && doubtful && changes_ != changesOf(situation.board) && !meter.spent()) {
    changes_ = changesOf(situation.board);
    // If no cell of it can be reached, this is the one to wait for.
    goal_ = situation.graph.vertexOf(
        situation.refuge.nearest(situation.graph, situation.graph.cellOf(situation.here())));
    spreading_ = !situation.refuge.single();
    if (spreading_) {
      times_.begin(situation.board, situation.board.speed(situation.unit), kNowhere);
      times_.seed(situation, situation.unit, true);
    }
  }
  if (goal_ == kNowhere || (spreading_ && !chooseGoal(situation, meter))) return false;
  spreading_ = false;
  chaser_.aim(situation, goal_);
  return chaser_.think(situation, meter);
}

}  // namespace pincer::live::chase
