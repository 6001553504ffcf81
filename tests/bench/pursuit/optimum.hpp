#pragma once

#include <cstdint>
#include <vector>

#include "grid/graph.hpp"

namespace pincer::bench {

/// The chase of one prey by one hunter, solved by backward induction, on a map without doors or slow ground.
/// In a tick the prey steps or stands if it has a beat, and then the hunter. The prey is caught if they are
/// then one step apart.
class Optimum {
 public:
  static constexpr int kNever = 0xffff;

  /// `rate` is the ticks in a unit of time.
  Optimum(const Graph& graph, int hunterSpeed, int preySpeed, int rate);

  /// The ticks that the chase lasts after `tick` if both play perfectly.
  [[nodiscard]] int ticksLeft(int tick, Cell hunter, Cell prey) const;
  /// Where a perfect prey is after the next tick. Of equal moves it takes the one furthest from the hunter.
  [[nodiscard]] Cell bestFlight(int tick, Cell hunter, Cell prey) const;
  /// Where a perfect hunter is after the next tick, in which the prey has moved to `prey`. Of equal moves it
  /// takes the one nearest to the prey.
  [[nodiscard]] Cell bestChase(int tick, Cell hunter, Cell prey) const;

 private:
  struct State {
    int phase = 0;  ///< The last tick, modulo the rate.
    int hunter = 0;
    int prey = 0;
  };

  [[nodiscard]] std::size_t indexOf(State state) const;
  [[nodiscard]] int numberOf(Cell cell) const { return numbers_[graph_.vertexOf(cell)]; }
  /// The cell itself, and its neighbours if the unit has a beat in the tick after that phase.
  [[nodiscard]] std::span<const int> movesOf(int cell, int speed, int phase) const;
  void solve();

  Graph graph_;
  int hunterSpeed_;
  int preySpeed_;
  int rate_;
  std::vector<int> numbers_;
  std::vector<Cell> cells_;
  std::vector<std::vector<int>> moves_;
  std::vector<std::uint16_t> preyToMove_;
  std::vector<std::uint16_t> hunterToMove_;
};

}  // namespace pincer::bench
