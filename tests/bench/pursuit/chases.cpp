#include "bench/pursuit/chases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "formats/moving_ai_map.hpp"
#include "live/world.hpp"
#include "scenario/reader.hpp"
#include "search/path_search.hpp"
#include "service/sentences.hpp"

namespace pincer::bench {
namespace {

std::vector<Cell> largestPart(Map map) {
  std::vector<Cell> largest;
  for (int index = 0; index < std::ssize(map.ground); ++index) {
    std::vector<Cell> part;
    const auto add = [&](Cell cell) {
      if (!map.walkable(cell)) return;
      map.ground[cell.y * map.width + cell.x] = Map::kWall;
      part.push_back(cell);
    };
    add({index % map.width, index / map.width});
    for (std::size_t done = 0; done < part.size();) {
      const Cell cell = part[done++];
      for (const Cell step : std::span(kSteps).first(kStraightSteps)) add(cell + step);
    }
    if (part.size() > largest.size()) largest = part;
  }
  return largest;
}

/// As the app records a key that the user presses.
void steer(Scenario& scenario, live::World& world, Cell to) {
  const Cell step = to - world.board().cell(0);
  scenario.orders.push_back({.deed = step == Cell{} ? Deed::Stop : Deed::Steer,
                             .at = Rational(world.board().tick() + 1, scenario.rate),
                             .subjects = {0},
                             .heading = static_cast<int>(std::ranges::find(kSteps, step) - kSteps.begin())});
  world.rebind(scenario);
}

}  // namespace

Arena::Arena(std::string mapName, Map whole)
    : name(std::move(mapName)), map(std::move(whole)), cells(largestPart(map)) {
  std::ranges::fill(map.ground, Map::kWall);
  for (const Cell cell : cells) map.ground[cell.y * map.width + cell.x] = Map::kFloor;
}

Arena loadArena(const std::filesystem::path& folder, const std::string& name) {
  const std::filesystem::path path = folder / (name + ".map");
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("Cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return {name, readMovingAiMap(bytes.str())};
}

std::vector<Cell> Arena::starts(Random& random, int count) const {
  std::vector<Cell> chosen;
  while (std::ssize(chosen) < count) {
    const Cell cell = cells[random.below(static_cast<int>(cells.size()))];
    const auto near = [&](Cell other) {
      return std::abs(other.x - cell.x) + std::abs(other.y - cell.y) <= 3;
    };
    if (std::ranges::none_of(chosen, near)) chosen.push_back(cell);
  }
  return chosen;
}

std::vector<Cell> Arena::patrol(Cell from, Cell to) const {
  const Graph graph(MovementClass{map, kStraightSteps});
  search::PathSearch search;
  search.begin(graph, {graph.vertexOf(from), graph.vertexOf(to)});
  int work = graph.vertices();
  search.advance(graph, work);
  std::vector<Cell> route;
  for (const Vertex vertex : search.path(graph)) route.push_back(graph.cellOf(vertex));
  for (auto index = std::ssize(route) - 2; index >= 0; --index) route.push_back(route[index]);
  route.push_back(from);
  return route;
}

Scenario scenarioOf(const Arena& arena, const Chase& chase) {
  std::string text = fmt::format("ticks {}\nmap\n", chase.speeds.hunter);
  for (int y = 0; y < arena.map.height; ++y) {
    for (int x = 0; x < arena.map.width; ++x) text += arena.map.walkable({x, y}) ? '.' : '#';
    text += '\n';
  }
  text +=
      fmt::format("end\nunit prey {},{} speed {}", chase.starts[0].x, chase.starts[0].y, chase.speeds.prey);
  text += chase.route.empty() ? "\nprey: flee " + chase.flee : " route";
  for (const Cell cell : chase.route) text += fmt::format(" {},{}", cell.x, cell.y);
  text += '\n';
  for (std::size_t unit = 1; unit < chase.starts.size(); ++unit) {
    text += fmt::format("unit h{0} {1},{2} speed {3}\nh{0}: hunt prey {4}\n", unit, chase.starts[unit].x,
                        chase.starts[unit].y, chase.speeds.hunter, chase.hunt);
  }
  Reading reading = readScenario(text);
  if (!reading.scenario) throw std::runtime_error(firstErrorOf(reading.diagnostics));
  return std::move(*reading.scenario);
}

Outcome play(const Arena& arena, const Chase& chase, const Optimum* perfect) {
  Scenario scenario = scenarioOf(arena, chase);
  std::vector<live::Event> events;
  live::World world(scenario, events);
  const live::Board& board = world.board();
  Outcome outcome;
  while (board.tick() < chase.limit && board.role(1) == live::Role::Hunter) {
    if (perfect != nullptr) {
      steer(scenario, world, perfect->bestFlight(board.tick(), board.cell(1), board.cell(0)));
    }
    events.clear();
    const auto began = std::chrono::steady_clock::now();
    world.advance(events);
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - began;
    outcome.microseconds.push_back(took.count());
    outcome.worstWork = std::max(outcome.worstWork, world.workDone());
    outcome.path.push_back(board.cell(1));
    outcome.preyPath.push_back(board.cell(0));
  }
  outcome.caught = std::ranges::count(events, live::Event::Kind::Capture, &live::Event::kind) > 0;
  outcome.ticks = board.tick();
  for (const live::HunterEffort& effort : world.pursuit().efforts()) {
    outcome.expansions += effort.expansions;
    outcome.evaluations += effort.evaluations;
    outcome.peakBytes += effort.peakBytes;
  }
  return outcome;
}

}  // namespace pincer::bench
