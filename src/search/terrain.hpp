#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/moves.hpp"

namespace pincer::search {

/// A cell's index in a Terrain, whose rim of wall spares searches any test of bounds.
using Spot = int;
inline constexpr Spot kNowhere = -1;

/// What it costs to enter each door, in beats on top of the step.
using Tolls = std::span<const int>;
inline constexpr int kShut = -1;

/// A map as a graph. Doors count as open here: what a searcher believes about them is in its Tolls.
class Terrain {
 public:
  Terrain(const Map& map, int directions, std::span<const Cell> doors = {});

  [[nodiscard]] int width() const { return stride_ - 2; }
  [[nodiscard]] int height() const { return spots() / stride_ - 2; }
  /// The size of an array with an entry for every spot.
  [[nodiscard]] int spots() const { return static_cast<int>(ground_.size()); }
  [[nodiscard]] int directions() const { return directions_; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width() && cell.y < height();
  }
  [[nodiscard]] Spot spotOf(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
  [[nodiscard]] Cell cellOf(Spot spot) const { return {spot % stride_ - 1, spot / stride_ - 1}; }
  /// From a spot to its neighbour by kSteps[direction].
  [[nodiscard]] int offset(int direction) const { return offsets_[direction]; }

  /// The beats that entering takes; 0 for a wall.
  [[nodiscard]] int ground(Spot spot) const { return ground_[spot]; }
  /// One bit for each direction in which a step is legal. A wall has exits too, for whoever it was built on.
  [[nodiscard]] unsigned exits(Spot spot) const { return exits_[spot]; }
  [[nodiscard]] bool adjacent(Spot from, Spot to) const;
  /// Calls `visit(neighbour, direction)` for each legal step.
  template <typename Visit>
  void forExits(Spot spot, const Visit& visit) const {
    for (unsigned left = exits_[spot]; left != 0; left &= left - 1) {
      const int direction = std::countr_zero(left);
      visit(spot + offsets_[direction], direction);
    }
  }
  /// The fewest steps between two cells if nothing is in the way.
  [[nodiscard]] int stepsApart(Cell a, Cell b) const;

  /// The index of its door, or -1.
  [[nodiscard]] int doorAt(Spot spot) const { return (marks_[spot] & kDoor) != 0 ? findDoor(spot) : -1; }
  /// A unit stands there that will not make way.
  [[nodiscard]] bool parked(Spot spot) const { return (marks_[spot] & kParked) != 0; }
  /// The beats that entering takes on top of the ground's, or kShut.
  [[nodiscard]] int toll(Spot spot, Tolls tolls) const {
    return marks_[spot] == 0 ? 0 : parked(spot) ? kShut : tolls[findDoor(spot)];
  }
  [[nodiscard]] bool hasSlowGround() const { return slowCells_ > 0; }
  [[nodiscard]] bool hasDoorsOrParked() const { return !doors_.empty() || parkedCells_ > 0; }

  void setGround(Spot spot, int ground);
  void setParked(Spot spot, bool on);

 private:
  static constexpr std::uint8_t kDoor = 1;
  static constexpr std::uint8_t kParked = 2;

  [[nodiscard]] int findDoor(Spot spot) const;
  void findExits(Spot spot);

  int stride_;
  int directions_;
  std::array<int, 8> offsets_{};
  std::vector<std::uint8_t> ground_;
  std::vector<std::uint8_t> exits_;
  std::vector<std::uint8_t> marks_;
  std::vector<std::pair<Spot, int>> doors_;  ///< Sorted.
  int slowCells_ = 0;
  int parkedCells_ = 0;
};

inline int squaredDistance(Cell a, Cell b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

}  // namespace pincer::search
