#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "search/terrain.hpp"

namespace pincer::search {

/// The beats from every cell to one goal, flooded outward a slice at a time. Any number of units can walk
/// down it.
class FlowField {
 public:
  static constexpr int kUnreached = std::numeric_limits<int>::max();
  /// Values from here up belong to cells that are cut off from the goal.
  static constexpr int kCutOff = 1 << 30;

  FlowField(const Terrain& terrain, Spot goal, std::vector<int> tolls);

  /// Floods while there is `work` left, of which four cells take 1. Returns whether there are more cells.
  bool advance(const Terrain& terrain, int& work);
  /// Once it is over: lets it go on from an unreached cell, which then stands in for the goal.
  void reseed(Spot spot);

  /// Final once it is reached.
  [[nodiscard]] int at(Spot spot) const { return beats_[spot]; }
  [[nodiscard]] Tolls tolls() const { return tolls_; }
  [[nodiscard]] std::int64_t bytes() const { return std::ssize(beats_) * std::int64_t{sizeof(int)}; }

 private:
  void enqueue(const Terrain& terrain, Spot spot);
  bool nextWave();

  std::vector<int> beats_;
  std::vector<int> tolls_;
  /// A cell is queued under the value that it gives its neighbours, so the first to reach a cell settles it.
  std::array<std::vector<Spot>, 16> waves_;
  std::vector<std::pair<int, Spot>> distant_;  ///< A heap of those beyond the last wave.
  int wave_ = 0;
  int queued_ = 0;
};

}  // namespace pincer::search
