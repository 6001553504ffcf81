#include "live/groups/slots.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

#include "live/groups/formation.hpp"

namespace pincer::live {
namespace {

/// The default cap on offsets leaves this much room round a tight square.
constexpr int kSlackInSpread = 2;
/// A slot is on the leader's side of any wall if the walk to it is at most this much longer than the beeline.
constexpr int kLongestDetour = 4;

bool habitable(const Terrain& terrain, Spot spot) {
  return terrain.ground(spot) != Map::kWall && terrain.doorAt(spot) < 0 && !terrain.parked(spot);
}

bool holds(const Region& region, Cell cell) {
  const auto row = std::ranges::equal_range(region.spans, cell.y, {}, &Span::y);
  return std::ranges::any_of(row,
                             [&](const Span& span) { return span.first <= cell.x && cell.x <= span.last; });
}

int cellsIn(const Region& region) {
  int cells = 0;
  for (const Span& span : region.spans) cells += span.last - span.first + 1;
  return cells;
}

class Allotment {
 public:
  Allotment(const Board& board, Flood& flood, const Region& place, Spot leader, int units,
            const Unclaimed& unclaimed)
      : board_(board),
        flood_(flood),
        place_(place),
        leader_(board.terrain().cellOf(leader)),
        unclaimed_(unclaimed),
        withinPlace_(cellsIn(place) >= units) {
    flood_.begin(board, leader);
  }

  Spot atOffset(Cell offset) {
    const Terrain& terrain = board_.terrain();
    if (!terrain.contains(leader_ + offset)) return kNowhere;
    const Spot spot = terrain.spotOf(leader_ + offset);
    const int beeline = terrain.stepsApart({}, offset);
    if (!fits(spot) || flood_.stepsTo(board_, spot, beeline + beeline / 2 + kLongestDetour) < 0) {
      return kNowhere;
    }
    return take(spot);
  }

  Spot nearLeader() {
    for (;; ++passed_) {
      const Spot spot = flood_.nth(board_, passed_);
      if (spot != kNowhere && fits(spot)) return take(spot);
      if (spot != kNowhere) continue;
      if (!withinPlace_) return kNowhere;
      withinPlace_ = false;
      passed_ = -1;
    }
  }

  [[nodiscard]] int radius() const { return radius_; }

 private:
  [[nodiscard]] bool fits(Spot spot) const {
    return habitable(board_.terrain(), spot) && unclaimed_(spot) && !taken_.contains(spot) &&
           (!withinPlace_ || holds(place_, board_.terrain().cellOf(spot)));
  }

  Spot take(Spot spot) {
    taken_.insert(spot);
    radius_ = std::max(radius_, flood_.steps(spot));
    return spot;
  }

  const Board& board_;
  Flood& flood_;
  const Region& place_;
  Cell leader_;
  const Unclaimed& unclaimed_;
  bool withinPlace_;
  std::set<Spot> taken_;
  int passed_ = 0;
  int radius_ = 0;
};

}  // namespace

Spot nearestGround(const Board& board, Cell cell, Cell from) {
  const Terrain& terrain = board.terrain();
  Spot best = kNowhere;
  std::pair nearest(std::numeric_limits<int>::max(), 0);
  for (int ring = 0; ring * ring <= nearest.first && ring < std::max(terrain.width(), terrain.height());
       ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
        const Cell near = cell + Cell{x, y};
        if (!terrain.contains(near) || terrain.ground(terrain.spotOf(near)) == Map::kWall) continue;
        const std::pair distances(x * x + y * y, search::squaredDistance(near, from));
        if (distances >= nearest) continue;
        nearest = distances;
        best = terrain.spotOf(near);
      }
    }
  }
  return best;
}

Spot middleOf(const Board& board, const Region& place) {
  const Terrain& terrain = board.terrain();
  const Cell middle{std::midpoint(place.bounds.low.x, place.bounds.high.x),
                    std::midpoint(place.bounds.low.y, place.bounds.high.y)};
  Spot best = terrain.spotOf(middle);
  int nearest = std::numeric_limits<int>::max();
  for (const Span& span : place.spans) {
    for (Cell cell{span.first, span.y}; cell.x <= span.last; ++cell.x) {
      const int squared = search::squaredDistance(cell, middle);
      if (squared >= nearest || !habitable(terrain, terrain.spotOf(cell))) continue;
      nearest = squared;
      best = terrain.spotOf(cell);
    }
  }
  return best;
}

Spot nearestFree(const Board& board, Flood& flood, Spot origin, const Unclaimed& unclaimed) {
  if (origin == kNowhere) return kNowhere;
  flood.begin(board, origin);
  for (int index = 0;; ++index) {
    const Spot spot = flood.nth(board, index);
    if (spot == kNowhere || (habitable(board.terrain(), spot) && unclaimed(spot))) return spot;
  }
}

Slots slotsFor(const Board& board, Flood& flood, const Order& order, Spot leader, std::span<const int> units,
               const Unclaimed& unclaimed) {
  const Terrain& terrain = board.terrain();
  const int count = static_cast<int>(units.size());
  const auto formation = order.options.get<Formation>(Option::Formation);
  const int spread = order.options.get(Option::Spread);
  std::vector<Cell> starts;
  for (const int unit : units) starts.push_back(board.cell(unit));
  const Cell centre = centreOf(starts);
  const Cell facing = facingOf(terrain.cellOf(leader) - centre);

  Allotment allotment(board, flood, *order.place, leader, count, unclaimed);
  std::vector<Spot> goals(count, kNowhere);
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
