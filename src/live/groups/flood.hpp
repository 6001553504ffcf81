#pragma once

#include <vector>

#include "live/board.hpp"

namespace pincer::live {

/// The cells round one cell, nearest first by steps. What lies behind a shut door or a parked unit comes
/// after all else. It floods only as far as it is asked, and reuses its memory.
class Flood {
 public:
  static constexpr int kUnreached = -1;

  void begin(const Board& board, Spot origin);
  /// Nowhere when there are not that many.
  Spot nth(const Board& board, int index);
  /// Or kUnreached if it takes more than `most`, or passes something shut.
  int stepsTo(const Board& board, Spot spot, int most);
  /// For a cell that nth() gave.
  [[nodiscard]] int steps(Spot spot) const { return steps_[spot]; }
  [[nodiscard]] std::int64_t bytes() const { return std::ssize(steps_) * std::int64_t{sizeof(int)}; }

 private:
  void expandNext(const Board& board);

  std::vector<int> steps_;
  std::vector<Spot> reached_;
  std::vector<Spot> barriers_;
  int expanded_ = 0;
};

}  // namespace pincer::live
