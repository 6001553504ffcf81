#include "planner/sweeps/request.hpp"

#include <algorithm>

#include "planner/proofs/progress.hpp"

namespace pincer::sweeps {

using proofs::Demand;
using tactical::Relation;

void addDemands(const proofs::Facts& facts, const Company& company, Request& request, bool withFixed) {
  const auto escortFor = [&](int unit) { return std::ranges::find(request.escorts, unit, &Escort::unit); };
  const auto moves = [&](int unit) {
    return unit == request.unit || escortFor(unit) != request.escorts.end();
  };
  const auto lags = [&](int unit) {
    return escortFor(unit) != request.escorts.end() && escortFor(unit)->lag > 0;
  };
  request.demands = demandsOn(facts, [&](int unit) { return company.knows(unit) || moves(unit); });
  for (Demand& demand : request.demands) {
    const Rule& rule = facts.scenario.rules[demand.rule];
    const bool lasts = !rule.sometime() && !rule.atEnd;
    const std::size_t leftOut = std::erase_if(demand.relations, [&](const Relation& relation) {
      return (moves(relation.subject) && moves(relation.other)) ||
             (!lasts && (lags(relation.subject) || lags(relation.other)));
    });
    const bool binds = std::ranges::any_of(
        demand.relations, [&](const Relation& one) { return moves(one.subject) || moves(one.other); });
    if ((demand.anySubject && leftOut > 0) || (!binds && !withFixed)) demand.relations.clear();
  }
  std::erase_if(request.demands, [](const Demand& demand) { return demand.relations.empty(); });
  // A moment's demand leaves few cells, which makes the others cheap.
  std::ranges::stable_partition(
      request.demands, [&](const Demand& demand) { return facts.scenario.rules[demand.rule].sometime(); });
}

bool hasTooManyGoals(const proofs::Facts& facts, const Request& request) {
  const auto isGoal = [&](const Demand& demand) { return proofs::isGoal(facts.scenario.rules[demand.rule]); };
  return std::ranges::count_if(request.demands, isGoal) > proofs::Progress::kMostGoals;
}

}  // namespace pincer::sweeps
