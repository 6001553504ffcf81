#include "bench/pursuit/optimum.hpp"

#include <algorithm>
#include <utility>

namespace pincer::bench {

Optimum::Optimum(const Graph& graph, int hunterSpeed, int preySpeed, int rate)
    : graph_(graph),
      hunterSpeed_(hunterSpeed),
      preySpeed_(preySpeed),
      rate_(rate),
      numbers_(graph.vertices()) {
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    numbers_[vertex] = static_cast<int>(cells_.size());
    if (graph.passable(vertex)) cells_.push_back(graph.cellOf(vertex));
  }
  for (const Cell cell : cells_) {
    moves_.push_back({numberOf(cell)});
    graph.forExits(graph.vertexOf(cell), [&](Vertex next, int) { moves_.back().push_back(numbers_[next]); });
  }
  solve();
}

std::size_t Optimum::indexOf(State state) const {
  return (state.phase * cells_.size() + state.hunter) * cells_.size() + state.prey;
}

std::span<const int> Optimum::movesOf(int cell, int speed, int phase) const {
  const bool beat = (phase + 1) * speed / rate_ > phase * speed / rate_;
  return std::span(moves_[cell]).first(beat ? moves_[cell].size() : 1);
}

void Optimum::solve() {
  const int cells = static_cast<int>(cells_.size());
  preyToMove_.assign(indexOf({rate_, 0, 0}), kNever);
  hunterToMove_ = preyToMove_;
  std::vector<std::uint8_t> lostMoves(preyToMove_.size());
  // The states in which the hunter is to move and wins in `ticks`, this one included.
  std::vector<State> won;
  int ticks = 1;
  const auto winsBy = [&](State after) {
    for (const int from : movesOf(after.hunter, hunterSpeed_, after.phase)) {
      std::uint16_t& value = hunterToMove_[indexOf({after.phase, from, after.prey})];
      if (from == after.prey || value != kNever) continue;
      value = static_cast<std::uint16_t>(ticks);
      won.push_back({after.phase, from, after.prey});
    }
  };
  for (int phase = 0; phase < rate_; ++phase) {
    for (int prey = 0; prey < cells; ++prey) {
      for (const int hunter : std::span(moves_[prey]).subspan(1)) winsBy({phase, hunter, prey});
    }
  }
  while (!won.empty()) {
    ++ticks;
    for (const State state : std::exchange(won, {})) {
      for (const int from : movesOf(state.prey, preySpeed_, state.phase)) {
        const std::span<const int> moves = movesOf(from, preySpeed_, state.phase);
        const std::size_t index = indexOf({state.phase, state.hunter, from});
        const auto legal = std::ssize(moves) - std::ranges::count(moves, state.hunter);
        if (from == state.hunter || ++lostMoves[index] < legal) continue;
        preyToMove_[index] = static_cast<std::uint16_t>(ticks - 1);
        winsBy({(state.phase + rate_ - 1) % rate_, state.hunter, from});
      }
    }
  }
}

int Optimum::ticksLeft(int tick, Cell hunter, Cell prey) const {
  return preyToMove_[indexOf({tick % rate_, numberOf(hunter), numberOf(prey)})];
}

Cell Optimum::bestFlight(int tick, Cell hunter, Cell prey) const {
  const int phase = tick % rate_;
  const auto worth = [&](int to) {
    return std::pair(cells_[to] == hunter ? 0 : int{hunterToMove_[indexOf({phase, numberOf(hunter), to})]},
                     squaredDistance(cells_[to], hunter));
  };
  return cells_[std::ranges::max(movesOf(numberOf(prey), preySpeed_, phase), {}, worth)];
}

Cell Optimum::bestChase(int tick, Cell hunter, Cell prey) const {
  const auto cost = [&](int to) {
    const bool catches = graph_.adjacent(graph_.vertexOf(cells_[to]), graph_.vertexOf(prey));
    return std::pair(catches ? 0 : ticksLeft(tick + 1, cells_[to], prey), squaredDistance(cells_[to], prey));
  };
  return cells_[std::ranges::min(movesOf(numberOf(hunter), hunterSpeed_, tick % rate_), {}, cost)];
}

}  // namespace pincer::bench
