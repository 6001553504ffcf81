#include "live/groups/formation.hpp"

#include <algorithm>
#include <cstdlib>

namespace pincer::live {
namespace {

constexpr int kWidestArm = 64;
constexpr int kShortestWedgeArm = 4;
/// The default cap on offsets leaves this much room round a tight square.
constexpr int kSlackInSpread = 2;

/// 0, 1, -1, 2, -2 and so on, so that a rank that is not full is centred.
int fromMiddle(int index) {
  return index % 2 == 1 ? (index + 1) / 2 : -index / 2;
}

}  // namespace

Cell centreOf(std::span<const Cell> cells) {
  const auto median = [&](int Cell::* part) {
    std::vector<int> values;
    for (const Cell cell : cells) values.push_back(cell.*part);
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
  };
  return {median(&Cell::x), median(&Cell::y)};
}

Cell facingOf(Cell offset) {
  if (std::abs(offset.x) >= std::abs(offset.y)) return {offset.x < 0 ? -1 : 1, 0};
  return {0, offset.y < 0 ? -1 : 1};
}

int sideFor(int units) {
  int side = 1;
  while (side * side < units) ++side;
  return side;
}

std::vector<Cell> shapeOf(Formation formation, int units, int spread, Cell facing) {
  int width = std::min(units, 2 * (spread > 0 ? spread : kWidestArm) + 1);
  if (formation == Formation::Box) width = std::min(width, sideFor(units));
  if (formation == Formation::Wedge) {
    width = std::min(width, 2 * std::max(kShortestWedgeArm, sideFor(units) - 1) + 1);
  }
  const int front = formation == Formation::Wedge ? 0 : (units - 1) / width / 2;
  std::vector<Cell> offsets;
  for (int index = 0; index < units; ++index) {
    const int across = fromMiddle(index % width);
    const int along = front - index / width - (formation == Formation::Wedge ? std::abs(across) : 0);
    offsets.push_back({facing.x * along - facing.y * across, facing.y * along + facing.x * across});
  }
  return offsets;
}

std::vector<Cell> shapeFor(const Options& options, std::span<const Cell> starts, Cell facing) {
  const int units = static_cast<int>(starts.size());
  const auto formation = options.get<Formation>(Option::Formation);
  const int spread = options.get(Option::Spread);
  if (formation != Formation::Offset) return shapeOf(formation, units, spread, facing);
  const int cap = spread > 0 ? spread : sideFor(units) + kSlackInSpread;
  const Cell centre = centreOf(starts);
  std::vector<Cell> offsets(starts.size());
  std::ranges::transform(starts, offsets.begin(), [&](Cell start) {
    const Cell offset = start - centre;
    return std::max(std::abs(offset.x), std::abs(offset.y)) <= cap ? offset : kNoOffset;
  });
  return offsets;
}

}  // namespace pincer::live
