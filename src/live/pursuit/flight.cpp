#include "live/pursuit/flight.hpp"

#include <algorithm>
#include <tuple>

namespace pincer::live::chase {
namespace {

/// What greedy prey thinks of a cell: more is better.
auto worthOf(const View& view, Spot spot) {
  const Terrain& terrain = view.terrain;
  const Cell cell = terrain.cellOf(spot);
  bool safe = true;
  int nearest = kNever;
  for (const int hunter : view.hunters) {
    safe = safe && !terrain.adjacent(view.spotOf(hunter), spot);
    nearest = std::min(nearest, search::squaredDistance(cell, terrain.cellOf(view.spotOf(hunter))));
  }
  const Cell home = view.refuge.exists() ? view.refuge.nearest(terrain, terrain.cellOf(view.here())) : cell;
  return std::tuple(view.refuge.contains(cell), safe, nearest, -search::squaredDistance(cell, home));
}

}  // namespace

Spot greedyStep(const View& view) {
  Spot best = kNowhere;
  auto most = worthOf(view, view.here());
  view.terrain.forExits(view.here(), [&](Spot next, int) {
    const int other = view.board.occupant(next);
    const bool taken =
        view.turn.traffic.claimant(next) != kNobody || (other != kNobody && view.spotOf(other) == next);
    if (taken || !view.board.mayEnter(view.unit, next) || worthOf(view, next) <= most) return;
    most = worthOf(view, next);
    best = next;
  });
  return best;
}

bool Greedy::think(const View& view, Meter&) {
  awaitsDoor_ = false;
  view.terrain.forExits(view.here(), [&](Spot next, int) {
    const int door = view.terrain.doorAt(next);
    awaitsDoor_ = awaitsDoor_ || (door >= 0 && view.board.mayChange(door) &&
                                  worthOf(view, next) > worthOf(view, view.here()));
  });
  return true;
}

bool Dash::chooseGoal(const View& view, Meter& meter) {
  while (!meter.spent()) {
    const Spot spot = flood_.take();
    if (spot == kNowhere || view.refuge.contains(view.terrain.cellOf(spot))) {
      if (spot != kNowhere) goal_ = spot;
      return true;
    }
    meter.expand(Meter::kFloodedCell);
    flood_.spread(view.board, spot, Flood::kAllTags);
  }
  return false;
}

bool Dash::think(const View& view, Meter& meter) {
  const bool doubtful = goal_ == kNowhere || chaser_.cutOff() || !passable(view.board, goal_, kNowhere);
  if (!flooding_ && doubtful && changes_ != changesOf(view.board) && !meter.spent()) {
    changes_ = changesOf(view.board);
    // If no cell of it can be reached, this is the one to wait for.
    goal_ = view.terrain.spotOf(view.refuge.nearest(view.terrain, view.terrain.cellOf(view.here())));
    flooding_ = !view.refuge.single();
    if (flooding_) {
      flood_.begin(view.board, view.board.speed(view.unit), kNowhere);
      flood_.seed(view, view.unit, true);
    }
  }
  if (goal_ == kNowhere || (flooding_ && !chooseGoal(view, meter))) return false;
  flooding_ = false;
  chaser_.aim(view, goal_);
  return chaser_.think(view, meter);
}

}  // namespace pincer::live::chase
