// Rooms and mazes are connected by the way they are built. Caves and forests are cut from smooth noise, and
// passages are then dug between their parts.
#include "editor/generators.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "grid/movement_class.hpp"

namespace pincer::editor {
namespace {

int indexOf(const Map& map, Cell cell) {
  return cell.y * map.width + cell.x;
}

Cell cellOf(const Map& map, int index) {
  return {index % map.width, index / map.width};
}

Map filledMap(int width, int height, std::uint8_t ground) {
  return {width, height, std::vector<std::uint8_t>(width * height, ground)};
}

void fill(Map& map, Box box, std::uint8_t ground) {
  for (int y = box.low.y; y <= box.high.y; ++y) {
    for (int x = box.low.x; x <= box.high.x; ++x) map.ground[indexOf(map, {x, y})] = ground;
  }
}

bool contains(Box box, Cell cell) {
  return cell.x >= box.low.x && cell.y >= box.low.y && cell.x <= box.high.x && cell.y <= box.high.y;
}

Cell sizeOf(Box box) {
  return box.high - box.low + Cell{1, 1};
}

/// What a wall around the map leaves. A very narrow map cannot spare the cells for one.
Box insideBorder(int width, int height) {
  const int border = std::min(width, height) >= 5 ? 1 : 0;
  return {{border, border}, {width - 1 - border, height - 1 - border}};
}

/// Whether rooms, corridors and caves can be wider and still be many.
bool spacious(const Map& map) {
  return std::min(map.width, map.height) >= 24;
}

int between(Random& random, int low, int high) {
  return low + random.below(high - low + 1);
}

bool oneIn(Random& random, int count) {
  return random.below(count) == 0;
}

// Rooms

struct Partition {
  Box cells;
  Cell along;
};

/// The stretches of a partition that have one room on each side.
std::vector<Box> sharedStretches(const Map& map, const Partition& partition) {
  const Cell across{partition.along.y, partition.along.x};
  std::vector<Box> stretches;
  for (Cell cell = partition.cells.low; contains(partition.cells, cell); cell = cell + partition.along) {
    if (!map.walkable(cell - across) || !map.walkable(cell + across)) continue;
    if (stretches.empty() || stretches.back().high + partition.along != cell) {
      stretches.push_back({cell, cell});
    }
    stretches.back().high = cell;
  }
  return stretches;
}

/// Away from the corners if the stretch allows it, and sometimes double in a long one.
Box doorwayIn(Box stretch, Cell along, Random& random) {
  const int length = sizeOf(stretch).x * sizeOf(stretch).y;
  const int margin = length >= 3 ? 1 : 0;
  const int width = length >= 6 ? between(random, 1, 2) : 1;
  const int offset = between(random, margin, length - margin - width);
  const Cell first = stretch.low + Cell{along.x * offset, along.y * offset};
  return {first, width == 2 ? first + along : first};
}

void addPillars(Map& map, Box room) {
  for (const int y : {room.low.y + 1, room.high.y - 1}) {
    for (const int x : {room.low.x + 1, room.high.x - 1}) map.ground[indexOf(map, {x, y})] = Map::kWall;
  }
}

/// Divides the room until every part is small. A partition comes before those that end on it.
std::vector<Partition> divide(Map& map, Box whole, Random& random) {
  const int narrowest = spacious(map) ? 4 : 3;
  std::vector<Partition> partitions;
  for (std::vector<Box> rooms{whole}; !rooms.empty();) {
    const Box room = rooms.back();
    rooms.pop_back();
    const Cell size = sizeOf(room);
    if (std::max(size.x, size.y) <= between(random, 2 * narrowest, 3 * narrowest)) {
      if (std::min(size.x, size.y) >= 7 && oneIn(random, 2)) addPillars(map, room);
      continue;
    }
    if (size.x >= size.y) {
      const int x = between(random, room.low.x + narrowest, room.high.x - narrowest);
      partitions.push_back({{{x, room.low.y}, {x, room.high.y}}, {0, 1}});
      rooms.insert(rooms.end(), {{room.low, {x - 1, room.high.y}}, {{x + 1, room.low.y}, room.high}});
    } else {
      const int y = between(random, room.low.y + narrowest, room.high.y - narrowest);
      partitions.push_back({{{room.low.x, y}, {room.high.x, y}}, {1, 0}});
      rooms.insert(rooms.end(), {{room.low, {room.high.x, y - 1}}, {{room.low.x, y + 1}, room.high}});
    }
    fill(map, partitions.back().cells, Map::kWall);
  }
  return partitions;
}

Map rooms(int width, int height, Random& random) {
  Map map = filledMap(width, height, Map::kWall);
  const Box inside = insideBorder(width, height);
  fill(map, inside, Map::kFloor);
  for (const Partition& partition : divide(map, inside, random)) {
    // One doorway in each partition connects everything, and every further one makes a loop.
    const std::vector<Box> stretches = sharedStretches(map, partition);
    const int count = static_cast<int>(stretches.size());
    const int needed = random.below(count);
    for (int index = 0; index < count; ++index) {
      if (index == needed || oneIn(random, 2)) {
        fill(map, doorwayIn(stretches[index], partition.along, random), Map::kFloor);
      }
    }
  }
  return map;
}

// Maze

/// The columns or the rows of a corridor.
struct Lane {
  int first = 0;
  int last = 0;
};

/// Cells that are left over widen some lanes, so that every wall, the border too, is one cell thick.
std::vector<Lane> lanesBetween(int first, int last, int laneWidth) {
  const int length = last - first + 2;
  const int count = std::max(1, length / (laneWidth + 1));
  const auto start = [&](int lane) { return first + (lane * length + count / 2) / count; };
  std::vector<Lane> lanes(count);
  for (int lane = 0; lane < count; ++lane) lanes[lane] = {start(lane), start(lane + 1) - 2};
  return lanes;
}

/// A depth-first walk over the crossings of the lanes.
Map maze(int width, int height, Random& random) {
  Map map = filledMap(width, height, Map::kWall);
  const Box inside = insideBorder(width, height);
  const int laneWidth = spacious(map) ? 2 : 1;
  const std::vector<Lane> columns = lanesBetween(inside.low.x, inside.high.x, laneWidth);
  const std::vector<Lane> rows = lanesBetween(inside.low.y, inside.high.y, laneWidth);
  const Box crossings{{0, 0}, {static_cast<int>(columns.size()) - 1, static_cast<int>(rows.size()) - 1}};
  const auto dig = [&](Cell from, Cell to) {
    const auto [low, high] = std::minmax(from, to);
    fill(map, {{columns[low.x].first, rows[low.y].first}, {columns[high.x].last, rows[high.y].last}},
         Map::kFloor);
  };

  std::vector<Cell> trail{{random.below(crossings.high.x + 1), random.below(crossings.high.y + 1)}};
  dig(trail.back(), trail.back());
  for (bool advancing = false; !trail.empty();) {
    const Cell here = trail.back();
    std::array<Cell, kStraightSteps> fresh;
    int freshCount = 0;
    for (const Cell step : kStraightOffsets) {
      const Cell next = here + step;
      if (contains(crossings, next) && !map.walkable({columns[next.x].first, rows[next.y].first})) {
        fresh.at(freshCount++) = next;
      }
    }
    if (freshCount > 0) {
      trail.push_back(fresh.at(random.below(freshCount)));
      dig(here, trail.back());
    } else {
      // Breaking through the far wall of a dead end makes a loop, and leaves no stub of wall standing alone.
      if (advancing) {
        const Cell ahead = here + (here - trail[trail.size() - 2]);
        if (contains(crossings, ahead) && oneIn(random, 2)) dig(here, ahead);
      }
      trail.pop_back();
    }
    advancing = freshCount > 0;
  }
  return map;
}

// Caves and forests

/// A number from 0 to 99 for each cell: the percentage of all cells that lie lower in a smooth random
/// landscape. Ranks rather than heights give a small map the same share of everything as a large one.
std::vector<std::uint8_t> landscape(int width, int height, int smoothness, Random& random) {
  constexpr int kLevels = 1 << 14;
  // Each pass of smoothing uses up the last two rows and columns.
  const int stride = width + 2 * smoothness;
  std::vector<std::uint16_t> levels(stride * (height + 2 * smoothness));
  std::ranges::generate(levels, [&] { return random.below(kLevels); });
  for (int pass = 0; pass < smoothness; ++pass) {
    for (const int step : {1, stride}) {
      for (int index = 0; index + 2 * step < std::ssize(levels); ++index) {
        levels[index] = (levels[index] + levels[index + step] + levels[index + 2 * step]) / 3;
      }
    }
  }

  const auto levelOf = [&](int index) { return levels[index / width * stride + index % width]; };
  const int cells = width * height;
  std::vector<std::int64_t> lower(kLevels);
  for (int index = 0; index < cells; ++index) ++lower[levelOf(index)];
  std::exclusive_scan(lower.begin(), lower.end(), lower.begin(), std::int64_t{0});
  std::vector<std::uint8_t> ranks(cells);
  for (int index = 0; index < cells; ++index) ranks[index] = 100 * lower[levelOf(index)] / cells;
  return ranks;
}

/// Joins all walkable cells. Each of them claims the wall around it, breadth first, and where the claims of
/// two separate parts meet, both dig home.
class Digger {
 public:
  Digger(Map& map, Box allowed)
      : map_(map), allowed_(allowed), part_(map.ground.size(), kUnclaimed), claimedBy_(map.ground.size()) {}

  /// Returns the cells that were dug.
  std::vector<Cell> connect() {
    std::vector<int> queue;
    for (int index = 0; index < std::ssize(part_); ++index) {
      if (map_.ground[index] == Map::kWall) continue;
      part_[index] = index;
      queue.push_back(index);
      const Cell cell = cellOf(map_, index);
      for (const Cell earlier : {cell - Cell{1, 0}, cell - Cell{0, 1}}) {
        if (map_.walkable(earlier)) unite(indexOf(map_, earlier), index);
      }
    }
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const int index = queue[head];
      const Cell cell = cellOf(map_, index);
      for (int direction = 0; direction < kStraightSteps; ++direction) {
        const Cell next = cell + kStraightOffsets[direction];
        if (!contains(allowed_, next)) continue;
        const int nextIndex = indexOf(map_, next);
        if (part_[nextIndex] == kUnclaimed) {
          part_[nextIndex] = part_[index];
          claimedBy_[nextIndex] = direction;
          queue.push_back(nextIndex);
        } else if (unite(index, nextIndex)) {
          digHome(cell);
          digHome(next);
        }
      }
    }
    return dug_;
  }

 private:
  static constexpr int kUnclaimed = -1;

  int rootOf(int index) {
    while (part_[index] != index) index = part_[index] = part_[part_[index]];
    return index;
  }

  /// Whether they were separate.
  bool unite(int one, int other) {
    one = rootOf(one);
    other = rootOf(other);
    part_[std::max(one, other)] = std::min(one, other);
    return one != other;
  }

  void digHome(Cell cell) {
    for (; !map_.walkable(cell); cell = cell - kStraightOffsets[claimedBy_[indexOf(map_, cell)]]) {
      map_.ground[indexOf(map_, cell)] = Map::kFloor;
      dug_.push_back(cell);
    }
  }

  Map& map_;
  Box allowed_;
  std::vector<int> part_;                ///< A union-find forest over the claimed cells.
  std::vector<std::uint8_t> claimedBy_;  ///< The direction of the step that claimed a wall.
  std::vector<Cell> dug_;
};

/// Returns the cells that had to be dug for it. A map that is all wall gets floor in its middle.
std::vector<Cell> connect(Map& map, Box allowed) {
  if (std::ranges::max(map.ground) == Map::kWall) {
    map.ground[indexOf(map, {map.width / 2, map.height / 2})] = Map::kFloor;
  }
  return Digger(map, allowed).connect();
}

Map caves(int width, int height, Random& random) {
  Map map = filledMap(width, height, Map::kWall);
  const Box inside = insideBorder(width, height);
  const std::vector<std::uint8_t> hardness = landscape(width, height, spacious(map) ? 3 : 2, random);
  // Rock gets likelier toward the border, which rounds the caves off before they meet it.
  constexpr std::array<int, 3> kOpenPercent{35, 58, 66};
  for (int y = inside.low.y; y <= inside.high.y; ++y) {
    for (int x = inside.low.x; x <= inside.high.x; ++x) {
      const int depth =
          std::min({x - inside.low.x, y - inside.low.y, inside.high.x - x, inside.high.y - y, 2});
      const int index = indexOf(map, {x, y});
      if (hardness[index] < kOpenPercent.at(depth)) map.ground[index] = Map::kFloor;
    }
  }
  // A passage one cell wide would look built, and would let only one unit through.
  for (const Cell cell : connect(map, inside)) {
    for (const Cell step : kStraightOffsets) {
      if (contains(inside, cell + step) && !oneIn(random, 4)) {
        fill(map, {cell + step, cell + step}, Map::kFloor);
      }
    }
  }
  return map;
}

Map forest(int width, int height, Random& random) {
  Map map = filledMap(width, height, Map::kFloor);
  const std::vector<std::uint8_t> growth = landscape(width, height, 2, random);
  const std::vector<std::uint8_t> wetness = landscape(width, height, 5, random);
  for (std::size_t index = 0; index < map.ground.size(); ++index) {
    if (wetness[index] >= 86) {
      map.ground[index] = wetness[index] >= 98 ? 4 : wetness[index] >= 94 ? 3 : 2;
    } else if (growth[index] >= 82 || (growth[index] >= 55 && oneIn(random, 7))) {
      map.ground[index] = Map::kWall;
    }
  }
  connect(map, {{0, 0}, {width - 1, height - 1}});
  return map;
}

}  // namespace

Map generateMap(Terrain terrain, int width, int height, std::uint64_t seed) {
  Random random(seed);
  switch (terrain) {
    case Terrain::Rooms: return rooms(width, height, random);
    case Terrain::Maze: return maze(width, height, random);
    case Terrain::Caves: return caves(width, height, random);
    case Terrain::Forest: return forest(width, height, random);
    default: return filledMap(width, height, Map::kFloor);
  }
}

}  // namespace pincer::editor
