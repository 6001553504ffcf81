#include "bench/pursuit/evader.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace pincer::bench {

Evader::Evader(const Arena& arena, const Chase& chase)
    : scenario_(scenarioOf(arena, chase)),
      graph_(movementClassOf(scenario_)),
      flights_(static_cast<std::size_t>(scenario_.rate) * graph_.vertices() * graph_.vertices() *
                   (graph_.directions() + 1),
               -1) {
  live::Board board(scenario_);
  for (int tick = 0; tick < scenario_.rate; ++tick) {
    board.beginTick();
    boards_.push_back(board);
  }
}

std::size_t Evader::indexOf(int tick, Vertex hunter, Prey prey) const {
  const std::size_t position =
      (static_cast<std::size_t>(tick % scenario_.rate) * graph_.vertices() + hunter) * graph_.vertices() +
      prey.vertex;
  return position * (graph_.directions() + 1) + std::min(prey.heading, graph_.directions());
}

int Evader::nextStep(int tick, Vertex hunter, Prey prey) {
  live::Board& board = boards_[tick % scenario_.rate];
  board.endTick(std::array{prey.vertex, hunter});
  live::Traffic traffic(board);
  traffic.begin(board, {});
  std::vector<live::Event> events;
  const live::Turn turn{board, traffic, events};
  const std::array hunters{1};
  const live::chase::Refuge none;
  const int stride = prey.heading == kStay ? 0 : graph_.offset(prey.heading);
  const live::chase::Situation situation{turn, board, board.graph(), 0, 0, 0, hunters, none, stride};
  live::chase::Meter meter{std::numeric_limits<int>::max()};
  live::chase::TrailMax mind;
  mind.think(situation, meter);
  const Vertex next = mind.next(situation);
  return next == kNowhere || next == hunter ? kStay : graph_.directionTo(prey.vertex, next);
}

Evader::Prey Evader::flight(int tick, Vertex hunter, Prey prey) {
  if (!boards_[tick % scenario_.rate].ready(0)) return prey;
  std::int8_t& known = flights_[indexOf(tick, hunter, prey)];
  if (known < 0) known = static_cast<std::int8_t>(nextStep(tick, hunter, prey));
  return known == kStay ? prey : Prey{graph_.step(prey.vertex, known), known};
}

bool Evader::explains(const Chase& chase, const Outcome& outcome) {
  Prey prey{graph_.vertexOf(chase.starts[0])};
  for (int tick = 0; tick < outcome.ticks; ++tick) {
    prey = flight(tick, graph_.vertexOf(tick == 0 ? chase.starts[1] : outcome.path[tick - 1]), prey);
    if (graph_.cellOf(prey.vertex) != outcome.preyPath[tick]) return false;
  }
  return true;
}

int Evader::ticksAgainst(const Optimum& optimum, Cell hunter, Cell prey) {
  if (optimum.ticksLeft(0, hunter, prey) == Optimum::kNever) return Optimum::kNever;
  Prey fled{graph_.vertexOf(prey)};
  for (int tick = 0;; ++tick) {
    fled = flight(tick, graph_.vertexOf(hunter), fled);
    hunter = optimum.bestChase(tick, hunter, graph_.cellOf(fled.vertex));
    if (graph_.adjacent(graph_.vertexOf(hunter), fled.vertex)) return tick + 1;
  }
}

std::optional<int> Evader::fewestTicks(Cell hunter, Cell prey) {
  std::vector<bool> seen(flights_.size());
  std::vector<std::pair<Vertex, Prey>> positions{{graph_.vertexOf(hunter), Prey{graph_.vertexOf(prey)}}};
  for (int tick = 0; !positions.empty(); ++tick) {
    bool caught = false;
    for (const auto& [from, was] : std::exchange(positions, {})) {
      const Prey fled = flight(tick, from, was);
      const auto reach = [&](Vertex to, int) {
        caught = caught || graph_.adjacent(to, fled.vertex);
        if (to == fled.vertex || seen[indexOf(tick + 1, to, fled)]) return;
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
