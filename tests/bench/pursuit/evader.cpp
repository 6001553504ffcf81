#include "bench/pursuit/evader.hpp"

#include <array>
#include <limits>
#include <utility>

namespace pincer::bench {

Evader::Evader(const Arena& arena, const Chase& chase)
    : scenario_(scenarioOf(arena, chase)),
      graph_(movementClassOf(scenario_)),
      flights_(static_cast<std::size_t>(scenario_.rate) * graph_.vertices() * graph_.vertices(), kNowhere) {
  live::Board board(scenario_);
  for (int tick = 0; tick < scenario_.rate; ++tick) {
    board.beginTick();
    boards_.push_back(board);
  }
}

std::size_t Evader::indexOf(int tick, Vertex hunter, Vertex prey) const {
  return (static_cast<std::size_t>(tick % scenario_.rate) * graph_.vertices() + hunter) * graph_.vertices() +
         prey;
}

Vertex Evader::flight(int tick, Vertex hunter, Vertex prey) {
  live::Board& board = boards_[tick % scenario_.rate];
  if (!board.ready(0)) return prey;
  std::int16_t& known = flights_[indexOf(tick, hunter, prey)];
  if (known != kNowhere) return known;
  board.endTick(std::array{prey, hunter});
  live::Traffic traffic(board);
  traffic.begin(board, {});
  std::vector<live::Event> events;
  const live::Turn turn{board, traffic, events};
  const std::array hunters{1};
  const live::chase::Refuge none;
  const live::chase::Situation situation{turn, board, board.graph(), 0, 0, 0, hunters, none};
  live::chase::Meter meter{std::numeric_limits<int>::max()};
  live::chase::TrailMax mind;
  mind.think(situation, meter);
  const Vertex next = mind.next(situation);
  known = static_cast<std::int16_t>(next == kNowhere || next == hunter ? prey : next);
  return known;
}

Cell Evader::flight(int tick, Cell hunter, Cell prey) {
  return graph_.cellOf(flight(tick, graph_.vertexOf(hunter), graph_.vertexOf(prey)));
}

bool Evader::explains(const Chase& chase, const Outcome& outcome) {
  Cell prey = chase.starts[0];
  for (int tick = 0; tick < outcome.ticks; ++tick) {
    prey = flight(tick, tick == 0 ? chase.starts[1] : outcome.path[tick - 1], prey);
    if (prey != outcome.preyPath[tick]) return false;
  }
  return true;
}

int Evader::ticksAgainst(const Optimum& optimum, Cell hunter, Cell prey) {
  if (optimum.ticksLeft(0, hunter, prey) == Optimum::kNever) return Optimum::kNever;
  for (int tick = 0;; ++tick) {
    prey = flight(tick, hunter, prey);
    hunter = optimum.bestChase(tick, hunter, prey);
    if (graph_.adjacent(graph_.vertexOf(hunter), graph_.vertexOf(prey))) return tick + 1;
  }
}

std::optional<int> Evader::fewestTicks(Cell hunter, Cell prey) {
  std::vector<bool> seen(flights_.size());
  std::vector<std::pair<Vertex, Vertex>> positions{{graph_.vertexOf(hunter), graph_.vertexOf(prey)}};
  for (int tick = 0; !positions.empty(); ++tick) {
    bool caught = false;
    for (const auto& [from, was] : std::exchange(positions, {})) {
      const Vertex fled = flight(tick, from, was);
      const auto reach = [&](Vertex to, int) {
        caught = caught || graph_.adjacent(to, fled);
        if (to == fled || seen[indexOf(tick + 1, to, fled)]) return;
        seen[indexOf(tick + 1, to, fled)] = true;
        positions.emplace_back(to, fled);
      };
      reach(from, 0);
      graph_.forExits(from, reach);
      if (caught) return tick + 1;
    }
  }
  return std::nullopt;
}

}  // namespace pincer::bench
