#include "search/path_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "search/jumps.hpp"

namespace pincer::search {
namespace {

/// The price of passing something shut: more than any path without it.
constexpr Cost kBarrier = Cost{1} << 52;
constexpr Cost kMostCost = Cost{1} << 62;
constexpr int kCellsScannedPerWork = 8;

Cell directionOf(Cell offset) {
  return {std::clamp(offset.x, -1, 1), std::clamp(offset.y, -1, 1)};
}

}  // namespace

bool jumpPointsApply(const Terrain& terrain, Tolls tolls) {
  return !terrain.hasSlowGround() && std::ranges::none_of(tolls, [](int toll) { return toll > 0; }) &&
         (terrain.directions() == kStraightSteps || !terrain.hasDoorsOrParked());
}

void PathSearch::begin(const Terrain& terrain, Query query) {
  query_ = std::move(query);
  if (query_.algorithm == Algorithm::Jps && !jumpPointsApply(terrain, query_.tolls)) {
    query_.algorithm = Algorithm::AStar;
  }
  startCell_ = terrain.cellOf(query_.start);
  goalCell_ = terrain.cellOf(query_.goal);
  expansions_ = 0;
  nodes_.resize(terrain.spots());
  restart(terrain);
}

void PathSearch::restart(const Terrain& terrain) {
  visit_ += 2;
  reached_ = 0;
  nearestSquared_ = std::numeric_limits<int>::max();
  open_.clear();
  reach(terrain, query_.start, startCell_, kNowhere, 0);
}

PathSearch::Outcome PathSearch::advance(const Terrain& terrain, int& work) {
  while (work > 0) {
    if (open_.empty()) {
      if (query_.algorithm != Algorithm::Jps) return Outcome::WalledOff;
      query_.algorithm = Algorithm::AStar;
      if (query_.listener != nullptr) query_.listener->restarted();
      restart(terrain);
    }
    const Spot spot = open_.pop();
    Node& node = nodes_[spot];
    if (node.visit != visit_) continue;
    ++node.visit;
    ++expansions_;
    --work;
    if (query_.listener != nullptr) [[unlikely]] {
      query_.listener->expanded(spot);
    }
    if (spot == query_.goal) return node.cost < kBarrier ? Outcome::Found : Outcome::Barred;
    const Cell cell = terrain.cellOf(spot);
    if (const int squared = squaredDistance(cell, goalCell_);
        squared < nearestSquared_ && node.cost < kBarrier) {
      nearestSquared_ = squared;
      nearest_ = spot;
    }
    if (query_.algorithm == Algorithm::Jps) {
      work -= expandJumps(terrain, spot, cell) / kCellsScannedPerWork;
    } else {
      expandSteps(terrain, spot, cell);
    }
  }
  return Outcome::Searching;
}

void PathSearch::reach(const Terrain& terrain, Spot spot, Cell cell, Spot parent, Cost cost) {
  Node& node = nodes_[spot];
  if (node.visit > visit_ || (node.visit == visit_ && node.cost <= cost) || cost > kMostCost) return;
  node = {cost, parent, visit_};
  std::uint32_t tie = reached_++;
  if (query_.algorithm >= Algorithm::AStar) {
    const Cell left = goalCell_ - cell;
    const Cell whole = goalCell_ - startCell_;
    cost += query_.weight * lengthOf(terrain, left);
    // Of equal paths, go on with the most advanced, and keep it near the straight line.
    const int offLine = std::abs(left.x * whole.y - left.y * whole.x);
    tie = static_cast<std::uint32_t>(terrain.stepsApart(cell, goalCell_) << 16 | std::min(offLine, 0xffff));
  }
  if (query_.listener != nullptr) [[unlikely]] {
    query_.listener->reached(spot, parent, node.cost, cost - node.cost);
  }
  open_.push(cost, tie, spot);
}

void PathSearch::expandSteps(const Terrain& terrain, Spot parent, Cell cell) {
  const Metric metric = query_.metric;
  const Cost here = nodes_[parent].cost;
  terrain.forExits(parent, [&](Spot next, int direction) {
    int toll = terrain.toll(next, query_.tolls);
    if (toll == kShut && query_.ontoParked && next == query_.goal) {
      toll = terrain.doorAt(next) < 0 ? 0 : query_.tolls[terrain.doorAt(next)];
    }
    Cost step = metric.straight;
    if (query_.algorithm != Algorithm::Bfs) {
      step *= terrain.ground(next) + std::max(toll, 0);
      if (direction >= kStraightSteps) step += metric.diagonal - metric.straight;
    }
    reach(terrain, next, cell + kSteps[direction], parent, here + step + (toll == kShut ? kBarrier : 0));
  });
}

int PathSearch::expandJumps(const Terrain& terrain, Spot parent, Cell cell) {
  const Node node = nodes_[parent];
  Jumps jumps(terrain, query_.tolls, query_.goal);
  const Cell heading = node.parent == kNowhere ? Cell{} : directionOf(cell - terrain.cellOf(node.parent));
  terrain.forExits(parent, [&](Spot, int direction) {
    const Spot point = jumps.from(parent, heading, kSteps[direction]);
    if (point == kNowhere) return;
    const Cell there = terrain.cellOf(point);
    reach(terrain, point, there, parent, node.cost + lengthOf(terrain, there - cell));
  });
  if (query_.listener != nullptr) query_.listener->scanned(jumps.scanned());
  return jumps.scanned();
}

Cost PathSearch::lengthOf(const Terrain& terrain, Cell offset) const {
  const Cost across = std::abs(offset.x);
  const Cost down = std::abs(offset.y);
  const Cost diagonals = terrain.directions() == kStraightSteps ? 0 : std::min(across, down);
  return (across + down - 2 * diagonals) * query_.metric.straight + diagonals * query_.metric.diagonal;
}

std::vector<Spot> PathSearch::pathTo(const Terrain& terrain, Spot end) const {
  std::vector<Spot> steps;
  for (Spot spot = end; spot != query_.start;) {
    const Spot parent = nodes_[spot].parent;
    const Cell cell = terrain.cellOf(spot);
    const int back = terrain.spotOf(cell + directionOf(terrain.cellOf(parent) - cell)) - spot;
    for (; spot != parent; spot += back) steps.push_back(spot);
  }
  std::ranges::reverse(steps);
  return steps;
}

std::int64_t PathSearch::bytes() const {
  return static_cast<std::int64_t>(nodes_.size() * sizeof(Node)) + open_.bytes();
}

Cost costOf(const Terrain& terrain, Spot start, std::span<const Spot> steps, Metric metric, Tolls tolls) {
  Cost cost = 0;
  Cell cell = terrain.cellOf(start);
  for (const Spot spot : steps) {
    const Cell next = terrain.cellOf(spot);
    cost += next.x != cell.x && next.y != cell.y ? metric.diagonal : metric.straight;
    cost +=
        (std::max(terrain.ground(spot), 1) - 1 + std::max(terrain.toll(spot, tolls), 0)) * metric.straight;
    cell = next;
  }
  return cost;
}

}  // namespace pincer::search
