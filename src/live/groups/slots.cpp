#include "live/groups/slots.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

#include "grid/spans.hpp"
#include "live/groups/formation.hpp"

namespace pincer::live {
namespace {

/// The default cap on offsets leaves this much room round a tight square.
constexpr int kSlackInSpread = 2;
/// A slot is on the leader's side of any wall if the walk to it is at most this much longer than the beeline.
constexpr int kLongestDetour = 4;

class Allotment {
 public:
  Allotment(const Board& board, NearestCells& nearest, const Region& place, Vertex leader, int units,
            const Unclaimed& unclaimed)
      : board_(board),
        nearest_(nearest),
        place_(place),
        leader_(board.graph().cellOf(leader)),
        unclaimed_(unclaimed),
        withinPlace_(sizeOf(place.spans) >= units) {
    nearest_.begin(board, leader);
  }

  Vertex atOffset(Cell offset) {
    const Graph& graph = board_.graph();
    if (!graph.contains(leader_ + offset)) return kNowhere;
    const Vertex vertex = graph.vertexOf(leader_ + offset);
    const int beeline = graph.stepsApart({}, offset);
    if (!fits(vertex) || nearest_.stepsTo(board_, vertex, beeline + beeline / 2 + kLongestDetour) < 0) {
      return kNowhere;
    }
    return take(vertex);
  }

  Vertex nearLeader() {
    for (;; ++passed_) {
      const Vertex vertex = nearest_.nth(board_, passed_);
      if (vertex != kNowhere && fits(vertex)) return take(vertex);
      if (vertex != kNowhere) continue;
      if (!withinPlace_) return kNowhere;
      withinPlace_ = false;
      passed_ = -1;
    }
  }

  [[nodiscard]] int radius() const { return radius_; }

 private:
  [[nodiscard]] bool fits(Vertex vertex) const {
    return board_.graph().unobstructed(vertex) && unclaimed_(vertex) && !taken_.contains(vertex) &&
           (!withinPlace_ || place_.contains(board_.graph().cellOf(vertex)));
  }

  Vertex take(Vertex vertex) {
    taken_.insert(vertex);
    radius_ = std::max(radius_, nearest_.steps(vertex));
    return vertex;
  }

  const Board& board_;
  NearestCells& nearest_;
  const Region& place_;
  Cell leader_;
  const Unclaimed& unclaimed_;
  bool withinPlace_;
  std::set<Vertex> taken_;
  int passed_ = 0;
  int radius_ = 0;
};

}  // namespace

Vertex nearestGround(const Board& board, Cell cell, Cell from) {
  const Graph& graph = board.graph();
  Vertex best = kNowhere;
  std::pair nearest(std::numeric_limits<int>::max(), 0);
  for (int ring = 0; ring * ring <= nearest.first && ring < std::max(graph.width(), graph.height()); ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
        const Cell near = cell + Cell{x, y};
        if (!graph.contains(near) || !graph.passable(graph.vertexOf(near))) continue;
        const std::pair distances(x * x + y * y, squaredDistance(near, from));
        if (distances >= nearest) continue;
        nearest = distances;
        best = graph.vertexOf(near);
      }
    }
  }
  return best;
}

Vertex middleOf(const Board& board, const Region& place) {
  const Graph& graph = board.graph();
  const Cell middle{std::midpoint(place.bounds.low.x, place.bounds.high.x),
                    std::midpoint(place.bounds.low.y, place.bounds.high.y)};
  const auto obstructed = [&](Cell cell) { return !graph.unobstructed(graph.vertexOf(cell)); };
  const Cell best = bestCellOf(
      place.spans, [&](Cell cell) { return std::pair(obstructed(cell), squaredDistance(cell, middle)); });
  return graph.vertexOf(obstructed(best) ? middle : best);
}

Vertex nearestFree(const Board& board, NearestCells& nearest, Vertex origin, const Unclaimed& unclaimed) {
  if (origin == kNowhere) return kNowhere;
  nearest.begin(board, origin);
  for (int index = 0;; ++index) {
    const Vertex vertex = nearest.nth(board, index);
    if (vertex == kNowhere || (board.graph().unobstructed(vertex) && unclaimed(vertex))) return vertex;
  }
}

Slots slotsFor(const Board& board, NearestCells& nearest, const Order& order, Vertex leader,
               std::span<const int> units, const Unclaimed& unclaimed) {
  const Graph& graph = board.graph();
  const int count = static_cast<int>(units.size());
  const auto formation = order.options.get<Formation>(Option::Formation);
  const int spread = order.options.get(Option::Spread);
  std::vector<Cell> starts;
  for (const int unit : units) starts.push_back(board.cell(unit));
  const Cell centre = centreOf(starts);
  const Cell facing = facingOf(graph.cellOf(leader) - centre);

  Allotment allotment(board, nearest, *order.place, leader, count, unclaimed);
  std::vector<Vertex> goals(count, kNowhere);
  const auto fill = [&](const auto& choose) {
    for (int index = 0; index < count; ++index) {
      if (goals[index] == kNowhere) goals[index] = choose(index);
    }
  };
  if (formation == Formation::Offset) {
    const int cap = spread > 0 ? spread : sideFor(count) + kSlackInSpread;
    fill([&](int index) {
      const Cell offset = starts[index] - centre;
      return std::max(std::abs(offset.x), std::abs(offset.y)) <= cap ? allotment.atOffset(offset) : kNowhere;
    });
  } else {
    const std::vector<Cell> shape = shapeOf(formation, count, spread, facing);
    fill([&](int index) { return allotment.atOffset(shape[index]); });
  }
  const bool keptOffsets = formation == Formation::Offset && std::ranges::count(goals, kNowhere) == 0;
  fill([&](int) { return allotment.nearLeader(); });
  return {goals, allotment.radius(), keptOffsets};
}

}  // namespace pincer::live
