#include "scenario/plan_steps.hpp"

#include <algorithm>
#include <charconv>

namespace pincer {
namespace {

/// Takes the next word off the text. Streams would bring the locales into the page's first load.
std::string_view takeWord(std::string_view& text) {
  const auto blank = [](char letter) { return letter <= ' '; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  const std::string_view word = text.substr(0, std::ranges::find_if(text, blank) - text.begin());
  text.remove_prefix(word.size());
  return word;
}

bool takeNumber(std::string_view& text, int& number) {
  const std::string_view word = takeWord(text);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size();
}

}  // namespace

std::string writePlanSteps(const Plan& plan) {
  std::string text = std::to_string(plan.lastTick);
  for (const int tick : plan.moments) text += ' ' + std::to_string(tick);
  for (const Path& path : plan.paths) {
    const std::size_t line = text.size();
    text.resize(line + std::max<std::size_t>(path.size(), 1), '\n');
    for (std::size_t tick = 1; tick < path.size(); ++tick) {
      const Cell step = path[tick] - path[tick - 1];
      text[line + tick] = static_cast<char>('4' + step.x + 3 * step.y);
    }
  }
  return text;
}

std::optional<Plan> readPlanSteps(const Scenario& scenario, const std::string& text) {
  std::string_view rest = text;
  Plan plan{0, {}, std::vector<int>(scenario.moments.size())};
  if (!takeNumber(rest, plan.lastTick)) return std::nullopt;
  for (int& tick : plan.moments) {
    if (!takeNumber(rest, tick)) return std::nullopt;
  }
  for (const Unit& unit : scenario.units) {
    const std::string_view digits = plan.lastTick > 0 ? takeWord(rest) : "";
    if (plan.lastTick > 0 && digits.empty()) return std::nullopt;
    Path& path = plan.paths.emplace_back(digits.size() + 1, unit.start);
    for (std::size_t tick = 0; tick < digits.size(); ++tick) {
      const int digit = digits[tick] - '0';
      if (digit < 0 || digit > 8) return std::nullopt;
      path[tick + 1] = path[tick] + Cell{digit % 3 - 1, digit / 3 - 1};
    }
  }
  return plan;
}

}  // namespace pincer
