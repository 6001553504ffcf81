// Faults of rules and stories. `written` is the verb as its author chose it, which may be the twin of the
// rule's own.
#pragma once

#include <string_view>
#include <vector>

#include "scenario/scenario.hpp"
#include "scenario/validation/fault.hpp"

namespace pincer::validation {

/// Of a rule that has the part which this keyword begins.
MaybeFault partFault(const Scenario& scenario, const Rule& rule, Verb written, std::string_view keyword);
/// Of a rule that gives no distance.
MaybeFault missingDistanceFault(const Rule& rule, Verb written);
/// With `afterMoment`, the window counts from a moment.
MaybeFault windowFault(const Scenario& scenario, const Rule& rule, bool afterMoment);
MaybeFault durationFault(const Scenario& scenario, const Rule& rule);
MaybeFault subjectsFault(const Rule& rule);
MaybeFault anyOfFault(const Rule& rule);
/// Of a rule whose verb says away, and whose distance says near.
MaybeFault nearnessFault(const Rule& rule, Verb written);
/// Of the rule that a `then` goes on from. It is null if there is none.
MaybeFault thenFault(const Rule* earlier);

/// Which moments wait for which. They must not do so in a circle.
class MomentOrder {
 public:
  explicit MomentOrder(const Scenario& scenario) : names_(scenario.moments), waitsFor_(names_.size()) {}

  /// For a rule's `as` and one of its `after`. One that would close a circle is left out.
  MaybeFault add(std::optional<int> moment, int after);

 private:
  const std::vector<std::string>& names_;
  std::vector<std::vector<int>> waitsFor_;
};

}  // namespace pincer::validation
