#include "planner/crop.hpp"

#include <algorithm>
#include <numeric>

#include "grid/beat_fields.hpp"
#include "grid/spans.hpp"
#include "planner/tactical/lengths.hpp"
#include "scenario/parts.hpp"

namespace pincer {
namespace {

constexpr int kSmallMap = 96 * 96;
constexpr int kFirstMargin = 8;
/// For a part in which a failure proves nothing.
constexpr std::int64_t kLeastTry = 200'000'000;
constexpr std::int64_t kTryPerCell = 20'000;

int cellsIn(Box box) {
  return (box.high.x - box.low.x + 1) * (box.high.y - box.low.y + 1);
}

/// Around the starts, the routes and the regions of the rules. Empty if a rule counts steps, whose way may
/// lie anywhere.
Box boundsOfAction(const Scenario& scenario, std::span<const int> rules) {
  Box box;
  for (const Unit& unit : scenario.units) {
    box = hullOf(box, {unit.start, unit.start});
    for (const RouteItem& item : unit.route) {
      if (const auto* cell = std::get_if<Cell>(&item)) box = hullOf(box, {*cell, *cell});
    }
  }
  for (const int rule : rules) {
    const Rule& source = scenario.rules[rule];
    if (source.conditions.find<WalkingDistance>() != nullptr) return {};
    if (source.region) box = hullOf(box, scenario.regions[*source.region].bounds);
  }
  return box;
}

/// Its rules and moments keep their numbers. Regions that lie outside the box are of no use in it.
Scenario cropped(const Scenario& scenario, Box box) {
  Scenario part{.moves = scenario.moves,
                .rate = scenario.rate,
                .lastTick = scenario.lastTick,
                .map = {box.high.x - box.low.x + 1, box.high.y - box.low.y + 1},
                .regions = scenario.regions,
                .doors = scenario.doors,
                .units = scenario.units,
                .moments = scenario.moments,
                .rules = scenario.rules};
  for (int y = box.low.y; y <= box.high.y; ++y) {
    const auto row = scenario.map.ground.begin() + y * scenario.map.width + box.low.x;
    part.map.ground.insert(part.map.ground.end(), row, row + part.map.width);
  }
  for (Region& region : part.regions) {
    region.bounds = {region.bounds.low - box.low, region.bounds.high - box.low};
    for (Span& span : region.spans) {
      span = {span.y - box.low.y, span.first - box.low.x, span.last - box.low.x};
    }
  }
  for (Door& door : part.doors) door.cell = door.cell - box.low;
  std::erase_if(part.doors, [&](const Door& door) { return !part.map.contains(door.cell); });
  for (Unit& unit : part.units) {
    unit.start = unit.start - box.low;
    for (RouteItem& item : unit.route) {
      if (auto* cell = std::get_if<Cell>(&item)) *cell = *cell - box.low;
    }
  }
  return part;
}

std::vector<Path> shifted(std::vector<Path> paths, Cell by) {
  for (Path& path : paths) {
    for (Cell& cell : path) cell = cell + by;
  }
  return paths;
}

/// Whether no planned unit can get beyond the edges that were cut, within the horizon if there is one.
Pausable<bool> holdsEveryWay(tactical::Context& part, Box box, Box whole) {
  const Scenario& scene = part.scenario();
  const Box inner{
      {box.low.x > 0 ? 1 : 0, box.low.y > 0 ? 1 : 0},
      box.high - box.low - Cell{box.high.x < whole.high.x ? 1 : 0, box.high.y < whole.high.y ? 1 : 0}};
  const Spans edges = difference(spansOf(part.layout().whole()), spansOf(inner));
  std::vector<Cell> starts;
  int beats = 0;
  for (const Unit& unit : scene.units) {
    if (isFixed(unit)) continue;
    starts.push_back(unit.start);
    beats = std::max(beats, scene.lastTick ? clockOf(scene, unit).beatsBy(*scene.lastTick) : kNever);
  }
  BeatFields fields(part.movement(), part.tiles(), part.budget());
  BeatField& field = fields.to(spansOf(std::move(starts)), part.tiles().passable());
  const Nearest nearest = co_await fields.nearest(field, edges);
  co_return nearest.beats >= beats;
}

}  // namespace

Pausable<std::optional<Plan>> planCropped(tactical::Context& context, std::span<const int> rules,
                                          const std::vector<Path>& guesses) {
  const Scenario& scenario = context.scenario();
  const Box whole = context.layout().whole();
  const Box action = cellsIn(whole) > kSmallMap ? boundsOfAction(scenario, rules) : Box{};
  for (int margin = kFirstMargin; !action.empty(); margin *= 4) {
    const Box box = overlapOf(widened(action, margin), whole);
    if (2 * cellsIn(box) > cellsIn(whole)) break;
    const Scenario scene = cropped(scenario, box);
    const std::vector<Path> theirs = shifted(guesses, Cell{} - box.low);
    tactical::Context part(scene, context.budget(), &context.effort());
    const bool exact = co_await holdsEveryWay(part, box, whole);
    std::optional<Plan> plan;
    const auto search = [&]() -> Pausable<> { plan = co_await tactical::planForRules(part, rules, theirs); };
    if (exact) {
      co_await search();
    } else {
      co_await takeTurn(context.budget(), kLeastTry + kTryPerCell * cellsIn(box), search);
    }
    if (plan) plan->paths = shifted(std::move(plan->paths), box.low);
    if (plan || exact) co_return plan;
  }
  co_return co_await tactical::planForRules(context, rules, guesses);
}

}  // namespace pincer
