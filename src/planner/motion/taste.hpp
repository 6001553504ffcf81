// What a person minds about a route: its length, its turns and the walls beside it.
#pragma once

#include <span>
#include <utility>

#include "planner/motion/walk.hpp"

namespace pincer::motion {

struct Taste {
  int beat = 10;
  int wall = 7;  ///< For each step beside a wall or water. The edge of the map is neither.

  /// A diagonal step is that much longer.
  static constexpr int kDiagonal = 4;

  static int priceOfTurn(int from, int to) {
    static constexpr std::array<int, 5> kByAngle{0, 20, 30, 70, 100};
    return kByAngle[angleBetween(from, to)];
  }
  static int priceOfHeading(int heading) { return heading >= kStraightSteps ? kDiagonal : 0; }

  [[nodiscard]] int priceOf(const Map& map, Cell cell) const {
    return beat * map.beatsOn(cell) + (wall > 0 && isBesideAWall(map, cell) ? wall : 0);
  }
  [[nodiscard]] int priceOf(const Map& map, std::span<const Cell> route) const {
    int price = 0;
    for (int index = 1, heading = kStay; index < std::ssize(route); ++index) {
      const int next = headingTo(route[index] - route[index - 1]);
      price +=
          priceOf(map, route[index]) + priceOfHeading(next) + priceOfTurn(std::exchange(heading, next), next);
    }
    return price;
  }

  static bool isBesideAWall(const Map& map, Cell cell) {
    const int left = std::max(cell.x - 1, 0);
    const int right = std::min(cell.x + 1, map.width - 1);
    const auto blocks = [&](int x, int y) {
      return map.at({x, y}) == Map::kWall || map.at({x, y}) == Map::kWater;
    };
    for (int y = std::max(cell.y - 1, 0); y <= std::min(cell.y + 1, map.height - 1); ++y) {
      if (blocks(left, y) || blocks(cell.x, y) || blocks(right, y)) return true;
    }
    return false;
  }
};

}  // namespace pincer::motion
