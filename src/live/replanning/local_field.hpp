#pragma once

#include <array>
#include <cstdint>

#include "grid/graph.hpp"

namespace pincer::live {

/// The map is cut into square sectors of this many cells a side.
inline constexpr int kSectorSide = 16;

inline Cell sectorOf(Cell cell) {
  return {cell.x / kSectorSide, cell.y / kSectorSide};
}

/// A distance field to one cell that covers only that cell's sector and the eight around it. No way in it
/// passes a door or a parked unit, though one may begin or end there.
class LocalField {
 public:
  /// The field's entry for a cell that it does not cover.
  static constexpr int kOutside = 0;

  /// Stops early once `until` is done. Returns the cells that it has taken.
  int fill(const Graph& graph, Cell target, Vertex until = kNowhere);

  /// Where a field to `target` has the cell.
  static int entryOf(Cell target, Cell cell) {
    const Cell sector = sectorOf(target);
    const auto x = static_cast<unsigned>(cell.x - (sector.x - 1) * kSectorSide);
    const auto y = static_cast<unsigned>(cell.y - (sector.y - 1) * kSectorSide);
    return x < kSide && y < kSide ? static_cast<int>((y + 1) * kStride + x + 1) : kOutside;
  }
  /// The steps that lead closer. None at the target, and where there is no way.
  [[nodiscard]] Directions closer(int entry) const { return entries_[entry].closer; }
  /// 255 also stands for more.
  [[nodiscard]] int beats(int entry) const { return entries_[entry].beats; }

 private:
  static constexpr unsigned kSide = 3 * kSectorSide;
  /// With a rim, which spares the wave any test of bounds.
  static constexpr int kStride = kSide + 2;
  static constexpr int kEntries = kStride * kStride;

  struct Entry {
    Directions closer = 0;
    std::uint8_t beats = 0;
  };

  std::array<Entry, kEntries> entries_;
};

}  // namespace pincer::live
