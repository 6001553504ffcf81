#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "planner/proofs/facts.hpp"

namespace pincer::proofs {

/// What a rule asks at one tick of one subject, of one pair, or of any of its subjects.
struct Demand {
  std::vector<tactical::Relation> relations;  ///< Those of one subject are in a row.
  int rule = 0;
  /// It is enough that those of one subject hold. Over a `for`, that asks less than the rule does.
  bool anySubject = false;
};

/// Calls `visit(relations)` with those of each subject.
template <typename Visit>
void forSubjects(const Demand& demand, const Visit& visit) {
  for (auto first = demand.relations.begin(); first != demand.relations.end();) {
    const auto end = std::find_if(first, demand.relations.end(), [&](const tactical::Relation& one) {
      return one.subject != first->subject;
    });
    visit(std::span(std::exchange(first, end), end));
  }
}

/// Whether each subject meets it at a tick of its own choice.
inline bool isGoal(const Rule& rule) {
  return rule.sometime() && !rule.moment && !rule.atEnd;
}

/// All that the rules ask of the units that are `known`, whatever the others do.
std::vector<Demand> demandsOn(const Facts& facts, const std::function<bool(int)>& known);

/// The same for these planned units and the fixed ones but those `ignored`. Both are in ascending order.
std::vector<Demand> demandsOn(const Facts& facts, std::span<const int> group, std::span<const int> ignored);

}  // namespace pincer::proofs
