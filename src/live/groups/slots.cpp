#include "live/groups/slots.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <optional>
#include <unordered_set>
#include <utility>

#include "grid/spans.hpp"

namespace pincer::live {
namespace {

/// A slot is on the leader's side of any wall if the walk to it is at most this much longer than the beeline.
constexpr int kLongestDetour = 4;

class Allotment {
 public:
  Allotment(const Board& board, NearestCells& nearest, const Errand& errand, std::span<const int> units,
            const Unclaimed& unclaimed)
      : board_(board),
        nearest_(nearest),
        place_(errand.place),
        units_(units),
        leader_(board.graph().cellOf(errand.leader)),
        unclaimed_(unclaimed),
        withinPlace_(sizeOf(place_.spans) >= errand.units) {
    nearest_.begin(board, errand.leader);
    taken_.reserve(units.size());
  }

  Vertex atOffset(Cell offset) {
    const Graph& graph = board_.graph();
    if (!graph.contains(leader_ + offset)) return kNowhere;
    const Vertex vertex = graph.vertexOf(leader_ + offset);
    return fits(vertex) && onTheSameSide(board_, nearest_, leader_, leader_ + offset) ? take(vertex)
                                                                                      : kNowhere;
  }

  /// A cell that was a goal before, however it was found.
  bool keep(Vertex vertex) {
    if (vertex == kNowhere || !board_.graph().unobstructed(vertex) || !unclaimed_(vertex)) return false;
    radius_ = std::max(radius_, board_.graph().stepsApart(leader_, board_.graph().cellOf(vertex)));
    return taken_.insert(vertex).second;
  }

  Vertex nearLeader() {
    for (;; ++passed_) {
      Vertex vertex = nearest_.nthOpen(board_, passed_);
      if (vertex == kNowhere && !shutOut()) vertex = nearest_.nth(board_, passed_);
      if (vertex != kNowhere && fits(vertex)) return take(vertex);
      if (vertex != kNowhere) continue;
      if (!withinPlace_) return shutOut() ? board_.graph().vertexOf(leader_) : kNowhere;
      withinPlace_ = false;
      passed_ = -1;
    }
  }

  [[nodiscard]] int radius() const { return radius_; }

 private:
  /// No unit is on the leader's side, all of which has been searched. Cells beyond it would part the group.
  bool shutOut() {
    if (!shutOut_) {
      shutOut_ =
          std::ranges::none_of(units_, [&](int unit) { return nearest_.reached(board_.vertex(unit)); });
    }
    return *shutOut_;
  }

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
  std::span<const int> units_;
  Cell leader_;
  const Unclaimed& unclaimed_;
  bool withinPlace_;
  std::optional<bool> shutOut_;
  std::unordered_set<Vertex> taken_;
  int passed_ = 0;
  int radius_ = 0;
};

/// Gives each unit its former goal, unless that is outside the shape while a cell of the shape is empty.
std::vector<Vertex> keepFormerGoals(const Board& board, Allotment& allotment, std::vector<Vertex> shape,
                                    std::span<const Vertex> former) {
  std::erase(shape, kNowhere);
  std::ranges::sort(shape);
  std::vector<Vertex> goals(former.size(), kNowhere);
  std::vector<bool> kept(shape.size());
  for (std::size_t index = 0; index < former.size(); ++index) {
    const auto found = std::ranges::lower_bound(shape, former[index]);
    if (found == shape.end() || *found != former[index] || kept[found - shape.begin()]) continue;
    kept[found - shape.begin()] = true;
    goals[index] = *found;
  }
  std::vector<Vertex> empty;
  for (std::size_t index = 0; index < shape.size(); ++index) {
    if (!kept[index] && board.occupant(shape[index]) == kNobody) empty.push_back(shape[index]);
  }
  for (std::size_t index = 0; index < former.size(); ++index) {
    if (goals[index] != kNowhere) continue;
    if (!empty.empty()) {
      goals[index] = empty.back();
      empty.pop_back();
    } else if (allotment.keep(former[index])) {
      goals[index] = former[index];
    }
  }
  return goals;
}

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

bool onTheSameSide(const Board& board, NearestCells& nearest, Cell origin, Cell cell) {
  const int beeline = board.graph().stepsApart(origin, cell);
  return nearest.stepsTo(board, board.graph().vertexOf(cell), beeline + beeline / 2 + kLongestDetour) >= 0;
}

Slots slotsFor(const Board& board, NearestCells& nearest, const Errand& errand, std::span<const int> units,
               std::span<const Vertex> former, const Unclaimed& unclaimed) {
  Allotment allotment(board, nearest, errand, units, unclaimed);
  std::vector<Vertex> goals(units.size());
  std::ranges::transform(errand.shape, goals.begin(),
                         [&](Cell offset) { return allotment.atOffset(offset); });
  bool matched = errand.formation() == Formation::Offset && std::ranges::count(goals, kNowhere) == 0;
  if (std::ranges::any_of(former, [](Vertex goal) { return goal != kNowhere; })) {
    goals = keepFormerGoals(board, allotment, std::move(goals), former);
    matched = true;
  }
  for (Vertex& goal : goals) {
    if (goal == kNowhere) goal = allotment.nearLeader();
  }
  return {goals, allotment.radius(), matched};
}

}  // namespace pincer::live
