// An approved plan that planning starts from.
#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "planner/planner.hpp"

namespace pincer {

struct EarlierPlan {
  Scenario scenario;  ///< Of a plan that came as JSON: only the clock, the style, the seed and the names.
  Plan plan;
  int forgiven = 0;

  /// It refers to this.
  [[nodiscard]] Precedent precedent() const { return {scenario, plan, true, forgiven}; }
};

/// Of a solved answer.
inline EarlierPlan earlierPlanOf(Scenario scenario, Answer answer) {
  const auto broken = std::ranges::count(answer.report.rules, false, &RuleVerdict::held);
  return {std::move(scenario), std::move(answer.plan), answer.keepsMost ? 0 : static_cast<int>(broken)};
}

/// No scenario begins as JSON does.
inline bool looksLikeJson(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && text[first] == '{';
}

}  // namespace pincer
