#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bench/pursuit/chases.hpp"
#include "live/pursuit/trailmax.hpp"

namespace pincer::bench {

/// The TrailMax prey of a small arena as a function of the position and its last step, which it is wherever
/// it can afford a search on every beat. Ideal hunters are played against this, since no order can make a
/// unit one.
class Evader {
 public:
  Evader(const Arena& arena, const Chase& chase);
  Evader(const Evader&) = delete;
  Evader& operator=(const Evader&) = delete;

  /// Whether the live prey of this chase took exactly these steps.
  bool explains(const Chase& chase, const Outcome& outcome);
  /// The ticks that it lasts against the hunter that is best against any prey.
  int ticksAgainst(const Optimum& optimum, Cell hunter, Cell prey);
  /// The fewest ticks in which a hunter that foresees all its steps can catch it, if any can.
  std::optional<int> fewestTicks(Cell hunter, Cell prey);

 private:
  struct Prey {
    Vertex vertex = kNowhere;
    int heading = kStay;
  };

  [[nodiscard]] std::size_t indexOf(int tick, Vertex hunter, Prey prey) const;
  /// As it is after the tick that follows `tick`.
  Prey flight(int tick, Vertex hunter, Prey prey);
  int nextStep(int tick, Vertex hunter, Prey prey);

  Scenario scenario_;
  Graph graph_;
  std::vector<live::Board> boards_;   ///< During each tick of one unit of time.
  std::vector<std::int8_t> flights_;  ///< Directions, or -1 while they are unknown.
};

}  // namespace pincer::bench
