#pragma once

#include <optional>

#include "check/checker.hpp"
#include "editor/playback.hpp"
#include "editor/vec.hpp"

namespace pincer::editor {

/// What is on stage: a scenario and, if it has one, its checked plan.
class Scene {
 public:
  /// A plan that the checker refuses is dropped.
  Scene(Scenario scenario, std::optional<Plan> plan);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const std::optional<Plan>& plan() const { return plan_; }
  /// None without a plan.
  [[nodiscard]] const RuleVerdict* verdict(int rule) const { return plan_ ? &report_.rules[rule] : nullptr; }

  /// Where to draw the unit. A step is spread over the time since the unit's previous beat.
  [[nodiscard]] Vec positionOf(int unit, const Playback& playback) const;

 private:
  Scenario scenario_;
  std::optional<Plan> plan_;
  Report report_;
};

}  // namespace pincer::editor
