// Generated fields and squads, for the tests of group orders.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "support/live_scene.hpp"

namespace pincer::test {

/// A scene that is built for a squad in the west, and may come out mirrored or turned.
class Field {
 public:
  static constexpr int kSide = 32;

  explicit Field(int seed)
      : random(seed),
        rows_(kSide, std::string(kSide, '.')),
        mirrored_(seed % 2 == 1),
        turned_(seed % 4 >= 2) {}

  int between(int low, int high) { return low + random.below(high - low + 1); }
  template <typename Item>
  Item oneOf(std::initializer_list<Item> items) {
    return std::data(items)[random.below(static_cast<int>(items.size()))];
  }

  [[nodiscard]] Cell placed(Cell cell) const {
    if (mirrored_) cell.x = kSide - 1 - cell.x;
    return turned_ ? Cell{cell.y, cell.x} : cell;
  }
  /// How far east a cell of the scene lies, as the scene was built.
  [[nodiscard]] int eastOf(Cell cell) const {
    const int x = turned_ ? cell.y : cell.x;
    return mirrored_ ? kSide - 1 - x : x;
  }
  [[nodiscard]] std::string at(Cell cell) const {
    return fmt::format("{},{}", placed(cell).x, placed(cell).y);
  }

  void fill(Box box, char ground) {
    for (int y = box.low.y; y <= box.high.y; ++y) {
      for (int x = box.low.x; x <= box.high.x; ++x) rows_[placed({x, y}).y][placed({x, y}).x] = ground;
    }
  }

  /// Rocks and swamps, with room to pass between any two.
  void scatter(int count) {
    for (; count > 0; --count) {
      const Cell corner{8 + 4 * between(0, 5), 1 + 4 * between(0, 6)};
      const Cell size{between(0, 2), between(0, 2)};
      fill({corner, corner + size}, oneOf({'#', '#', '3'}));
    }
  }

  /// The map, and the group `squad` with speeds up to `fastest`.
  std::string withSquad(int units, int fastest = 1) {
    std::string text = fmt::format("moves {}\nmap\n", oneOf({4, 8}));
    for (const std::string& row : rows_) text += row + '\n';
    text += "end\n";
    std::string group = "group squad";
    for (std::set<Cell> taken; std::ssize(taken) < units;) {
      const Cell cell{between(0, 5), between(12, 19)};
      if (!taken.insert(cell).second) continue;
      text += fmt::format("unit u{} {} speed {}\n", taken.size(), at(cell), between(1, fastest));
      group += fmt::format(" u{}", taken.size());
    }
    return text + (units > 0 ? group + '\n' : "");
  }

  Random random;

 private:
  std::vector<std::string> rows_;
  bool mirrored_;
  bool turned_;
};

/// Of all units, from that time on.
inline int stepsFrom(const LiveScene& scene, int time) {
  int steps = 0;
  for (const Path& path : scene.run().trace().paths) {
    for (int tick = time * scene.run().scenario().rate; tick < std::ssize(path); ++tick) {
      steps += path[tick] != path[tick - 1] ? 1 : 0;
    }
  }
  return steps;
}

/// The cells of all units at that tick, or at the end.
inline std::set<Cell> cellsAt(const LiveScene& scene, int tick = kEndless) {
  std::set<Cell> cells;
  for (const Path& path : scene.run().trace().paths) {
    cells.insert(path[std::min<std::size_t>(tick, path.size() - 1)]);
  }
  return cells;
}

/// The size of the smallest box round them.
inline Cell extentOf(const std::set<Cell>& cells) {
  const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
  const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::y);
  return {right.x - left.x + 1, bottom.y - top.y + 1};
}

}  // namespace pincer::test
