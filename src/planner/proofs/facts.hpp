#pragma once

#include <algorithm>
#include <span>

#include "planner/proofs/territories.hpp"
#include "scenario/parts.hpp"

namespace pincer::proofs {

/// What all arguments about one set of rules start from.
struct Facts {
  Facts(tactical::Context& sharedContext, std::span<const int> keptRules)
      : context(sharedContext),
        scenario(context.scenario()),
        layout(context.layout()),
        budget(context.budget()),
        rules(keptRules),
        chronology(context, rules),
        territories(context, rules, chronology) {}

  [[nodiscard]] int units() const { return static_cast<int>(scenario.units.size()); }
  /// Whether these are all the planned units.
  [[nodiscard]] bool isEveryone(std::span<const int> group) const {
    return std::ssize(group) + std::ranges::count_if(scenario.units, isFixed) == units();
  }

  tactical::Context& context;
  const Scenario& scenario;
  const Layout& layout;
  Budget& budget;
  std::span<const int> rules;
  Chronology chronology;
  Territories territories;
};

}  // namespace pincer::proofs
