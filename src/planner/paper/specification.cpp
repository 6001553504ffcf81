#include "planner/paper/specification.hpp"

namespace pincer::paper {

std::vector<Specification> specificationsOf(tactical::Context& context) {
  const Scenario& scenario = context.scenario();
  const int end = scenario.lastTick.value_or(0);
  std::vector<Specification> specifications;
  for (int index = 0; index < std::ssize(scenario.rules); ++index) {
    const Rule& rule = scenario.rules[index];
    const int first = rule.atEnd ? end : static_cast<int>(rule.time.min.ceilTimes(scenario.rate));
    const auto last = rule.atEnd || !rule.time.max
                          ? end
                          : std::min<std::int64_t>(end, rule.time.max->floorTimes(scenario.rate));
    for (const tactical::Relation& relation : context.relations().of(index)) {
      specifications.push_back({index, relation, first, static_cast<int>(last),
                                rule.verb < Verb::Together || rule.sometime(), rule.sometime()});
    }
  }
  return specifications;
}

std::vector<Demand> demandsOn(int unit, const std::vector<Specification>& specifications,
                              const std::vector<Path>& paths) {
  std::vector<Demand> demands;
  for (const Specification& specification : specifications) {
    const tactical::Relation& relation = specification.relation;
    if (relation.subject != unit && relation.other != unit) continue;
    const int partner = relation.partnerOf(unit);
    if (partner == kNobody) {
      demands.push_back({&specification, unit, nullptr});
    } else if (!paths[partner].empty()) {
      demands.push_back({&specification, unit, &paths[partner]});
    }
  }
  return demands;
}

bool withinReach(const Scenario& scenario, int unit, Cell cell, int tick) {
  const Cell offset = cell - scenario.units[unit].start;
  const std::int64_t steps = clockOf(scenario, scenario.units[unit]).beatsBy(tick);
  // A diagonal step covers the square root of 2.
  return offset.x * offset.x + offset.y * offset.y <= steps * steps * (scenario.moves / 4);
}

Stages::Positions positionsFor(const tactical::Context& context, const Demand& movement,
                               const std::vector<Demand>& demands, Listener* listener) {
  const Scenario& scenario = context.scenario();
  const Specification& specification = *movement.specification;
  std::optional<int> barringRule;
  const auto isValid = [&](Cell cell, int tick) {
    if (!withinReach(scenario, movement.unit, cell, tick)) return false;
    const auto barring = std::ranges::find_if(demands, [&](const Demand& demand) {
      const Specification& other = *demand.specification;
      return !other.movement && demand.partner == nullptr && tick >= other.first && tick <= other.last &&
             !demand.metAt(cell, tick);
    });
    if (barring != demands.end()) barringRule = barring->specification->rule;
    return barring == demands.end();
  };
  Stages::Positions positions{specification.rule, movement.unit};
  context.layout().forCells(context.movement().passable(), [&](Cell cell) {
    bool critical = false;
    bool valid = false;
    barringRule.reset();
    int tick = movement.deadline();
    for (; tick >= specification.first && !valid; --tick) {
      if (!movement.metAt(cell, tick)) {
        if (movement.partner == nullptr && specification.relation.steady) break;
        continue;
      }
      critical = true;
      valid = isValid(cell, tick);
    }
    context.budget().spend(std::int64_t{8} * (movement.deadline() - tick + 1));
    if (critical) positions.critical.push_back(cell);
    if (valid) positions.valid.push_back(cell);
    if (listener != nullptr && critical && !valid) listener->filtered(cell, barringRule);
  });
  if (listener != nullptr) listener->positioned(positions);
  return positions;
}

}  // namespace pincer::paper
