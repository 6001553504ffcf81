#include "scenario/plan_steps.hpp"

#include <sstream>

namespace pincer {

std::string writePlanSteps(const Plan& plan) {
  std::string text = std::to_string(plan.lastTick);
  for (const int tick : plan.moments) text += ' ' + std::to_string(tick);
  for (const Path& path : plan.paths) {
    text += '\n';
    for (std::size_t tick = 1; tick < path.size(); ++tick) {
      const Cell step = path[tick] - path[tick - 1];
      text += static_cast<char>('4' + step.x + 3 * step.y);
    }
  }
  return text;
}

std::optional<Plan> readPlanSteps(const Scenario& scenario, const std::string& text) {
  std::istringstream words(text);
  Plan plan{0, {}, std::vector<int>(scenario.moments.size())};
  words >> plan.lastTick;
  for (int& tick : plan.moments) words >> tick;
  for (const Unit& unit : scenario.units) {
    std::string digits;
    if (plan.lastTick > 0) words >> digits;
    Path& path = plan.paths.emplace_back(1, unit.start);
    path.reserve(digits.size() + 1);
    for (const char digit : digits) {
      if (digit < '0' || digit > '8') return std::nullopt;
      path.push_back(path.back() + Cell{(digit - '0') % 3 - 1, (digit - '0') / 3 - 1});
    }
  }
  return words.fail() ? std::nullopt : std::optional(std::move(plan));
}

}  // namespace pincer
