#include "search/path_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "search/best_first.hpp"
#include "search/jumps.hpp"

namespace pincer::search {
namespace {

/// The price of passing something shut: more than any path without it.
constexpr Cost kBarrier = Cost{1} << 52;
constexpr Cost kMostCost = Cost{1} << 62;
constexpr int kCellsScannedPerWork = 8;

}  // namespace

bool jumpPointsApply(const Graph& graph, Tolls tolls) {
  return !graph.hasSlowGround() && std::ranges::none_of(tolls, [](int toll) { return toll > 0; }) &&
         (graph.directions() == kStraightSteps || !graph.hasDoorsOrParked());
}

void PathSearch::begin(const Graph& graph, Query query) {
  query_ = std::move(query);
  if (query_.algorithm == Algorithm::Jps && !jumpPointsApply(graph, query_.tolls)) {
    query_.algorithm = Algorithm::AStar;
  }
  startCell_ = graph.cellOf(query_.start);
  goalCell_ = graph.cellOf(query_.goal);
  expansions_ = 0;

  restart(graph);
}

void PathSearch::restart(const Graph& graph) {
  tree_.begin(graph.vertices());
  reached_ = 0;
  nearestSquared_ = std::numeric_limits<int>::max();
  open_.clear();
  reach(graph, query_.start, startCell_, kNowhere, 0);
}

PathSearch::Outcome PathSearch::advance(const Graph& graph, int& work) {
  while (work > 0) {
    if (open_.empty()) {
      if (query_.algorithm != Algorithm::Jps) return Outcome::WalledOff;
      query_.algorithm = Algorithm::AStar;
      if (query_.listener != nullptr) query_.listener->restarted();
      restart(graph);
    }
    const std::optional<Entry> goal = bestFirst(
        open_, [&] { return work > 0; }, [&](const Entry& entry) { return tree_.closed(entry.vertex()); },
        [&](const Entry& entry) { return expand(graph, entry.vertex(), work); });
    if (goal) return tree_[query_.goal].cost < kBarrier ? Outcome::Found : Outcome::Barred;
  }
  return Outcome::Searching;
}

inline bool PathSearch::expand(const Graph& graph, Vertex vertex, int& work) {
  tree_.close(vertex);
  ++expansions_;
  --work;
  if (query_.listener != nullptr) [[unlikely]] {
    query_.listener->expanded(vertex);
  }
  if (vertex == query_.goal) return true;
  const Cell cell = graph.cellOf(vertex);
  if (const int squared = squaredDistance(cell, goalCell_);
      squared < nearestSquared_ && tree_[vertex].cost < kBarrier) {
    nearestSquared_ = squared;
    nearest_ = vertex;
  }
  if (query_.algorithm == Algorithm::Jps) {
    work -= expandJumps(graph, vertex, cell) / kCellsScannedPerWork;
  } else {
    expandSteps(graph, vertex, cell);
  }
  return false;
}

void PathSearch::reach(const Graph& graph, Vertex vertex, Cell cell, Vertex parent, Cost cost) {
  if (cost > kMostCost || !tree_.relax(vertex, parent, cost)) return;
  Cost estimate = 0;
  std::uint32_t tie = reached_++;
  if (query_.algorithm >= Algorithm::AStar) {
    const Cell left = goalCell_ - cell;
    const Cell whole = goalCell_ - startCell_;
    estimate = query_.weight * lengthOf(graph, left);
    // Of equal paths, go on with the most advanced, and keep it near the straight line.
    const int offLine = std::abs(left.x * whole.y - left.y * whole.x);
    tie = static_cast<std::uint32_t>(graph.stepsApart(cell, goalCell_) << 16 | std::min(offLine, 0xffff));
  }
  if (query_.listener != nullptr) [[unlikely]] {
    query_.listener->reached(vertex, parent, cost, estimate);
  }
  open_.push({cost + estimate, std::uint64_t{tie} << 32 | static_cast<std::uint32_t>(vertex)});
}

void PathSearch::expandSteps(const Graph& graph, Vertex parent, Cell cell) {
  const Metric metric = query_.metric;
  const Cost here = tree_[parent].cost;
  graph.forExits(parent, [&](Vertex next, int direction) {
    int toll = graph.toll(next, query_.tolls);
    if (toll == kShut && query_.ontoParked && next == query_.goal) {
      toll = graph.doorAt(next) < 0 ? 0 : query_.tolls[graph.doorAt(next)];
    }
    Cost step = metric.straight;
    if (query_.algorithm != Algorithm::Bfs) {
      step *= graph.beatsOn(next) + std::max(toll, 0);
      if (direction >= kStraightSteps) step += metric.diagonal - metric.straight;
    }
    reach(graph, next, cell + kSteps[direction], parent, here + step + (toll == kShut ? kBarrier : 0));
  });
}

int PathSearch::expandJumps(const Graph& graph, Vertex parent, Cell cell) {
  const TreeNode node = tree_[parent];
  Jumps jumps(graph, query_.tolls, query_.goal);
  const Cell heading = node.parent == kNowhere ? Cell{} : stepAlong(cell - graph.cellOf(node.parent));
  graph.forExits(parent, [&](Vertex, int direction) {
    const Vertex point = jumps.from(parent, heading, kSteps[direction]);
    if (point == kNowhere) return;
    const Cell there = graph.cellOf(point);
    reach(graph, point, there, parent, node.cost + lengthOf(graph, there - cell));
  });
  if (query_.listener != nullptr) query_.listener->scanned(jumps.scanned());
  return jumps.scanned();
}

Cost PathSearch::lengthOf(const Graph& graph, Cell offset) const {
  const Cost across = std::abs(offset.x);
  const Cost down = std::abs(offset.y);
  const Cost diagonals = graph.directions() == kStraightSteps ? 0 : std::min(across, down);
  return (across + down - 2 * diagonals) * query_.metric.straight + diagonals * query_.metric.diagonal;
}

std::vector<Vertex> PathSearch::pathTo(const Graph& graph, Vertex end) const {
  std::vector<Vertex> steps;
  Vertex vertex = query_.start;
  // A jump leaves out the cells in between.
  for (const Vertex point : tree_.branchTo(end)) {
    const Cell cell = graph.cellOf(vertex);
    const int onward = graph.vertexOf(cell + stepAlong(graph.cellOf(point) - cell)) - vertex;
    while (vertex != point) steps.push_back(vertex += onward);
  }
  return steps;
}

std::int64_t PathSearch::bytes() const {
  return static_cast<std::int64_t>(tree_.nodes().size() * sizeof(TreeNode)) + open_.bytes();
}

Cost costOf(const Graph& graph, Vertex start, std::span<const Vertex> steps, Metric metric, Tolls tolls) {
  Cost cost = 0;
  Cell cell = graph.cellOf(start);
  for (const Vertex vertex : steps) {
    const Cell next = graph.cellOf(vertex);
    cost += next.x != cell.x && next.y != cell.y ? metric.diagonal : metric.straight;
    cost +=
        (std::max(graph.beatsOn(vertex), 1) - 1 + std::max(graph.toll(vertex, tolls), 0)) * metric.straight;
    cell = next;
  }
  return cost;
}

}  // namespace pincer::search
