#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>

#include "classroom/traces/trace.hpp"
#include "grid/map.hpp"

namespace pincer::classroom {

/// The last step may change every cell.
inline constexpr int kMostTracedCells = 1 << 20;

/// What a step is about.
struct Focus {
  std::optional<Cell> cell;
  int unit = -1;
  int tick = -1;
};

/// Keeps a picture of the map, and writes down how each step changes it. A change belongs to the step that
/// began last.
class Recorder {
 public:
  static constexpr int kAnyUnit = -2;
  static constexpr int kNoValue = -1;

  /// `trace` has its legend and its values' names. Throws TraceError if the map is too large.
  Recorder(const Map& map, Trace trace, std::size_t mostBytes);

  void step(std::string_view stage, std::string caption, Focus focus = {});
  /// Adds to the caption of the current step.
  void amend(std::string_view more);
  void countExpansion() { ++expansions_; }
  /// Is recorded even when the trace is full.
  void lastStep(std::string caption, Focus focus = {});
  Trace finish();
  /// Whether step() would be ignored, so that its caption need not be made.
  [[nodiscard]] bool full() const { return trace_.totals.cut && !ending_; }

  [[nodiscard]] bool has(Cell cell, int kind) const {
    return (looks_[indexOf(cell)].marks >> kind & 1U) != 0;
  }
  [[nodiscard]] int value(Cell cell, int which) const { return looks_[indexOf(cell)].values.at(which); }
  void mark(Cell cell, int kind) { touch(cell).marks |= 1U << kind; }
  void unmark(Cell cell, int kind) { touch(cell).marks &= ~(1U << kind); }
  /// For a kind that one cell bears at most.
  void moveMark(int kind, std::optional<Cell> cell);
  void label(Cell cell, std::optional<Cell> parent, std::initializer_list<std::int64_t> values);
  /// Of marks, arrows and values.
  void wipe(Cell cell) { touch(cell) = {}; }
  void wipeAll();

  void beginLine(int kind, int unit, std::span<const Cell> cells);
  void endLines(int kind, int unit = kAnyUnit);

 private:
  static constexpr std::size_t kMostValues = 3;

  struct Look {
    std::uint32_t marks = 0;
    int parent = -1;
    std::array<int, kMostValues> values{kNoValue, kNoValue, kNoValue};

    bool operator==(const Look&) const = default;
  };

  [[nodiscard]] int indexOf(Cell cell) const { return cell.y * width_ + cell.x; }
  Look& touch(Cell cell) { return touch(indexOf(cell)); }
  Look& touch(int index);
  void commit();
  void begin(std::string_view stage, std::string caption, Focus focus);

  int width_;
  Trace trace_;
  std::size_t bytesLeft_;
  std::vector<Look> looks_;
  std::vector<int> lastChange_;
  std::vector<bool> isTouched_;
  std::vector<std::pair<int, Look>> touched_;  ///< In this step, with their looks before it.
  std::vector<bool> isUsed_;
  std::vector<int> used_;  ///< Since the last wipeAll().
  std::array<std::optional<Cell>, 32> single_;
  std::vector<int> openLines_;
  int expansions_ = 0;
  bool ending_ = false;
};

/// "4,9".
std::string nameOf(Cell cell);

}  // namespace pincer::classroom
