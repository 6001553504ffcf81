#include "search/terrain.hpp"

#include <algorithm>
#include <cstdlib>

namespace pincer::search {

Terrain::Terrain(const Map& map, int directions, std::span<const Cell> doors)
    : stride_(map.width + 2),
      directions_(directions),
      ground_(static_cast<std::size_t>(stride_ * (map.height + 2))),
      exits_(ground_.size()),
      marks_(ground_.size()),
      slowCells_(static_cast<int>(std::ranges::count_if(map.ground, [](int ground) { return ground > 1; }))) {
  std::ranges::transform(kSteps, offsets_.begin(), [&](Cell step) { return step.y * stride_ + step.x; });
  for (const Cell door : doors) {
    marks_[spotOf(door)] = kDoor;
    doors_.emplace_back(spotOf(door), static_cast<int>(doors_.size()));
  }
  std::ranges::sort(doors_);
  for (int y = 0; y < map.height; ++y) {
    std::copy_n(&map.ground[y * map.width], map.width, &ground_[spotOf({0, y})]);
  }
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) findExits(spotOf({x, y}));
  }
}

bool Terrain::adjacent(Spot from, Spot to) const {
  for (int direction = 0; direction < directions_; ++direction) {
    if (to - from == offsets_[direction]) return (exits_[from] >> direction & 1) != 0;
  }
  return false;
}

int Terrain::stepsApart(Cell a, Cell b) const {
  const int across = std::abs(a.x - b.x);
  const int down = std::abs(a.y - b.y);
  return directions_ == kStraightSteps ? across + down : std::max(across, down);
}

void Terrain::setGround(Spot spot, int ground) {
  slowCells_ += (ground > 1 ? 1 : 0) - (ground_[spot] > 1 ? 1 : 0);
  ground_[spot] = static_cast<std::uint8_t>(ground);
  for (const Cell step : kSteps) {
    if (const Cell near = cellOf(spot) + step; contains(near)) findExits(spotOf(near));
  }
}

void Terrain::setParked(Spot spot, bool on) {
  if (parked(spot) == on) return;
  marks_[spot] ^= kParked;
  parkedCells_ += on ? 1 : -1;
}

int Terrain::findDoor(Spot spot) const {
  return std::ranges::lower_bound(doors_, std::pair(spot, 0))->second;
}

void Terrain::findExits(Spot spot) {
  const auto clear = [&](Spot side) { return ground_[side] != Map::kWall && (marks_[side] & kDoor) == 0; };
  unsigned exits = 0;
  for (int direction = 0; direction < directions_; ++direction) {
    const Cell step = kSteps[direction];
    const bool corners =
        direction < kStraightSteps || (clear(spot + step.x) && clear(spot + step.y * stride_));
    if (corners && ground_[spot + offsets_[direction]] != Map::kWall) exits |= 1U << direction;
  }
  exits_[spot] = static_cast<std::uint8_t>(exits);
}

}  // namespace pincer::search
