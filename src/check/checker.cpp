#include "check/checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/movement.hpp"
#include "check/rules.hpp"
#include "scenario/limits.hpp"

namespace pincer {
namespace {

/// Whatever would make it meaningless, or unsafe, to look any further.
std::optional<std::string> shapeProblem(const Scenario& scenario, const Plan& plan) {
  if (plan.paths.size() != scenario.units.size()) {
    return fmt::format("The plan has {} paths for {} units.", plan.paths.size(), scenario.units.size());
  }
  if (plan.lastTick < 0 || plan.lastTick > limits::kLastTick) {
    return fmt::format("A plan has 1 to {} ticks.", limits::kLastTick + 1);
  }
  for (std::size_t unit = 0; unit < plan.paths.size(); ++unit) {
    if (std::ssize(plan.paths[unit]) == plan.lastTick + 1) continue;
    return fmt::format("The path of {} has {} cells, but the plan has {} ticks.", scenario.units[unit].name,
                       plan.paths[unit].size(), plan.lastTick + 1);
  }
  return std::nullopt;
}

std::optional<std::string> momentProblem(const Scenario& scenario, const Plan& plan) {
  if (plan.moments.size() != scenario.moments.size()) {
    return fmt::format("The plan times {} of {} moments.", plan.moments.size(), scenario.moments.size());
  }
  for (std::size_t moment = 0; moment < plan.moments.size(); ++moment) {
    if (plan.moments[moment] >= 0 && plan.moments[moment] <= plan.lastTick) continue;
    return fmt::format("The moment {} is at tick {}, outside the plan.", scenario.moments[moment],
                       plan.moments[moment]);
  }
  return std::nullopt;
}

void addCost(const Path& path, Report& report) {
  std::size_t lastStep = 0;
  for (std::size_t tick = 1; tick < path.size(); ++tick) {
    if (path[tick] == path[tick - 1]) continue;
    ++report.steps;
    lastStep = tick;
  }
  report.cost += static_cast<std::int64_t>(lastStep);
}

Report reportOn(const Scenario& scenario, const Plan& plan, check::Mode mode) {
  Report report;
  std::optional<std::string> problem = shapeProblem(scenario, plan);
  if (!problem) problem = momentProblem(scenario, plan);
  if (problem) {
    report.faults.push_back({Fault::Kind::Shape, 0, *problem});
    return report;
  }
  report.faults = check::movementFaults(scenario, plan, mode);
  report.valid = report.faults.empty();
  for (const Rule& rule : scenario.rules) {
    report.rules.push_back(check::judgeRule(scenario, plan, rule, mode));
    if (!report.rules.back().held && !rule.weight && mode == check::Mode::Plan) report.valid = false;
  }
  for (std::size_t unit = 0; unit < plan.paths.size(); ++unit) {
    if (!scenario.units[unit].scripted) addCost(plan.paths[unit], report);
  }
  return report;
}

}  // namespace

Report checkPlan(const Scenario& scenario, const Plan& plan) {
  return reportOn(scenario, plan, check::Mode::Plan);
}

Report checkRun(const Scenario& scenario, const Plan& trace) {
  return reportOn(scenario, trace, check::Mode::Live);
}

bool keeps(const Scenario& scenario, const Plan& plan, std::span<const int> rules) {
  const Report report = checkPlan(scenario, plan);
  return report.faults.empty() &&
         std::ranges::all_of(rules, [&](int rule) { return report.rules[rule].held; });
}

std::vector<Fault> checkTrace(const Scenario& scenario, const Plan& trace) {
  if (const auto problem = shapeProblem(scenario, trace)) return {{Fault::Kind::Shape, 0, *problem}};
  return check::movementFaults(scenario, trace, check::Mode::Live);
}

}  // namespace pincer
