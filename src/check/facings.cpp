#include "check/facings.hpp"

#include <algorithm>

#include "check/routes.hpp"

namespace pincer {

std::vector<bool> whoseFacingMatters(const Scenario& scenario) {
  const auto looks = [](const RouteItem& item) { return std::holds_alternative<Look>(item); };
  std::vector<bool> matters;
  matters.reserve(scenario.units.size());
  for (const Unit& unit : scenario.units) {
    matters.push_back(unit.cone < 360 || std::ranges::any_of(unit.route, looks));
  }
  for (const Rule& rule : scenario.rules) {
    if (rule.conditions.find<Side>() == nullptr) continue;
    for (const int other : rule.others) matters[other] = true;
  }
  return matters;
}

std::vector<std::vector<int>> facingsIn(const Scenario& scenario, const Plan& plan, check::Mode mode) {
  std::vector<std::vector<int>> facings;
  if (std::ranges::count(whoseFacingMatters(scenario), true) == 0) return facings;
  const check::Ground ground(scenario, mode, plan.moments, plan.orders);
  for (const Unit& unit : scenario.units) {
    facings.push_back(check::facingsOn(scenario, ground, unit, plan.paths[facings.size()]));
    for (int& bearing : facings.back()) bearing %= 360;
  }
  return facings;
}

}  // namespace pincer
