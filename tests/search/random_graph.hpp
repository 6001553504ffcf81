// Seeded maps for the searches' tests, and a reading of the movement rules that shares nothing with them.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "search/path_search.hpp"

namespace pincer::test {

struct Features {
  int moves = 4;
  bool slow = false;
  bool shut = false;  ///< Doors, open or shut, and parked units.
  bool tolls = false;
};

class RandomGraph {
 public:
  /// Shut cells passed, and then cost.
  using Price = std::pair<int, search::Cost>;

  RandomGraph(int seed, Features features) : random_(seed), moves_(features.moves) {
    map_.width = 3 + random_.below(14);
    map_.height = 3 + random_.below(10);
    const int wallPercent = random_.below(40);
    for (int index = 0; index < map_.width * map_.height; ++index) {
      const Cell cell{index % map_.width, index / map_.width};
      const bool wall = index > 0 && random_.below(100) < wallPercent;
      map_.ground.push_back(wall ? 0 : features.slow && random_.below(4) == 0 ? 2 + random_.below(8) : 1);
      if (wall) continue;
      floor_.push_back(cell);
      const int kind = random_.below(20);
      if (features.shut && kind == 0) parked_.push_back(cell);
      if ((features.shut && (kind == 1 || kind == 2)) || (features.tolls && kind == 3)) {
        doors_.push_back(cell);
        tolls_.push_back(kind == 1 ? kShut : kind == 2 ? 0 : 1 + random_.below(30));
      }
    }
  }

  [[nodiscard]] Graph graph() const {
    Graph graph(MovementClass(map_, moves_, doors_));
    for (const Cell cell : parked_) graph.setParked(graph.vertexOf(cell), true);
    return graph;
  }
  [[nodiscard]] const std::vector<int>& tolls() const { return tolls_; }
  [[nodiscard]] const std::vector<Cell>& floor() const { return floor_; }
  Cell anyFloor() { return floor_[random_.below(static_cast<int>(floor_.size()))]; }

  [[nodiscard]] int toll(Cell cell) const {
    if (std::ranges::count(parked_, cell) > 0) return kShut;
    const auto door = std::ranges::find(doors_, cell);
    return door == doors_.end() ? 0 : tolls_[door - doors_.begin()];
  }

  /// None if the step is illegal.
  [[nodiscard]] std::optional<Price> step(Cell from, Cell to, search::Metric metric) const {
    const int squared = squaredDistance(from, to);
    const auto clear = [&](Cell side) {
      return map_.walkable(side) && std::ranges::count(doors_, side) == 0;
    };
    const bool diagonal = squared == 2 && moves_ == 8 && clear({from.x, to.y}) && clear({to.x, from.y});
    if (!map_.walkable(to) || (squared != 1 && !diagonal)) return std::nullopt;
    return Price{toll(to) == kShut ? 1 : 0, (diagonal ? metric.diagonal : metric.straight) +
                                                (map_.at(to) - 1 + std::max(toll(to), 0)) * metric.straight};
  }

  /// From the start to each cell that has a path, by Bellman and Ford's method.
  [[nodiscard]] std::map<Cell, Price> prices(Cell start, search::Metric metric) const {
    std::map<Cell, Price> best{{start, {}}};
    for (std::deque<Cell> changed{start}; !changed.empty(); changed.pop_front()) {
      const Cell from = changed.front();
      for (int near = 0; near < 9; ++near) {
        const Cell to = from + Cell{near % 3 - 1, near / 3 - 1};
        const std::optional<Price> price = step(from, to, metric);
        if (!price) continue;
        const Price total{best[from].first + price->first, best[from].second + price->second};
        if (best.contains(to) && best[to] <= total) continue;
        best[to] = total;
        changed.push_back(to);
      }
    }
    return best;
  }

 private:
  Random random_;
  int moves_;
  Map map_;
  std::vector<Cell> floor_;
  std::vector<Cell> doors_;
  std::vector<int> tolls_;
  std::vector<Cell> parked_;
};

/// Every mix of features, by seed.
inline Features featuresOf(int seed) {
  return {seed % 2 == 0 ? 4 : 8, seed % 8 >= 6, seed % 3 == 0, seed % 5 == 0};
}

}  // namespace pincer::test
