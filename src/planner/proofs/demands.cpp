#include "planner/proofs/demands.hpp"

#include <algorithm>

namespace pincer::proofs {

std::vector<Demand> demandsOn(const Facts& facts, const std::function<bool(int)>& known) {
  std::vector<Demand> demands;
  for (const int index : facts.allRules) {
    const Rule& rule = facts.scenario.rules[index];
    facts.budget.spend(4 * std::ssize(rule.subjects));
    const auto present = std::ranges::count_if(rule.subjects, known);
    const bool any = rule.anyOf && rule.subjects.size() > 1;
    // No moment begins after the end, so `until` leaves that tick out.
    const bool empty = rule.atEnd && rule.until && !rule.sometime();
    if (empty || present < (any ? std::ssize(rule.subjects) : rule.pairwise() ? 2 : 1)) continue;
    const std::size_t first = demands.size();
    std::size_t bound = 0;
    for (const tactical::Relation& relation : facts.context.relations().of(index)) {
      facts.budget.spend(10);
      if (!known(relation.subject) || (relation.other != kNobody && !known(relation.other))) continue;
      const bool fresh =
          demands.size() == first || demands.back().relations.back().subject != relation.subject;
      bound += fresh ? 1 : 0;
      if (demands.size() == first || rule.pairwise() || (fresh && !any)) demands.push_back({{}, index, any});
      demands.back().relations.push_back(relation);
    }
    // A subject of which nothing is asked keeps the rule for all.
    if (any && bound < rule.subjects.size()) demands.resize(first);
  }
  return demands;
}

std::vector<Demand> demandsOn(const Facts& facts, std::span<const int> group, std::span<const int> ignored) {
  return demandsOn(facts, [&](int unit) {
    return isFixed(facts.scenario.units[unit]) ? !std::ranges::binary_search(ignored, unit)
                                               : std::ranges::binary_search(group, unit);
  });
}

}  // namespace pincer::proofs
