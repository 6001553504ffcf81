#pragma once

#include <span>
#include <vector>

#include "live/board.hpp"

namespace pincer::live {

/// Floor on which nothing can hold a unit up but other walkers.
inline bool plain(const Terrain& terrain, Spot spot) {
  return terrain.ground(spot) == Map::kFloor && terrain.doorAt(spot) < 0 && !terrain.parked(spot);
}

/// The steps from where a unit stands to a fixed end. It keeps that end however the unit is pushed about.
class Way {
 public:
  Way() = default;
  explicit Way(std::span<const Spot> steps) : steps_(steps.rbegin(), steps.rend()) {}

  [[nodiscard]] bool empty() const { return steps_.empty(); }
  [[nodiscard]] int size() const { return static_cast<int>(steps_.size()); }
  /// 0 is the next step.
  [[nodiscard]] Spot operator[](int step) const { return steps_[steps_.size() - 1 - step]; }
  [[nodiscard]] Spot next() const { return empty() ? kNowhere : steps_.back(); }
  [[nodiscard]] Spot end(Spot here) const { return empty() ? here : steps_.front(); }
  [[nodiscard]] std::vector<Spot> steps() const { return {steps_.rbegin(), steps_.rend()}; }
  /// Whether one of the first `steps` is onto the spot.
  [[nodiscard]] bool passes(Spot spot, int steps) const;

  /// Whether a step onto this neighbour brings the end as much nearer as next() does.
  [[nodiscard]] bool gainsBy(const Terrain& terrain, Spot spot) const;
  /// After any step. One that leaves the way rejoins it further on, or else is walked back.
  void follow(const Terrain& terrain, Spot from, Spot to);
  /// Begins with these steps instead. It gainsBy() the last of them.
  void detour(const Terrain& terrain, std::span<const Spot> steps);
  void skipNext() { steps_.pop_back(); }
  void keepFirst(int steps);
  /// Adds steps from the end on, and cuts out the loop if they come back to the way or to `here`.
  void extend(Spot here, std::span<const Spot> steps);

 private:
  std::vector<Spot> steps_;  ///< The last first.
};

}  // namespace pincer::live
