#include "classroom/lessons/lesson_task.hpp"

#include <algorithm>

#include "check/rules.hpp"
#include "scenario/limits.hpp"
#include "scenario/reader.hpp"
#include "scenario/rule_sentence.hpp"
#include "scenario/writer.hpp"

namespace pincer::classroom {
namespace {

std::string changeOfStage(const Scenario& set, const Scenario& own) {
  const auto sameUnit = [](const Unit& one, const Unit& other) {
    return one.name == other.name && one.start == other.start && one.speed == other.speed &&
           one.route == other.route;
  };
  const auto sameDoor = [](const Door& one, const Door& other) {
    return one.cell == other.cell && one.closed == other.closed && one.period == other.period;
  };
  const auto stays = [&](const Region& region) {
    return !region.declared() || std::ranges::any_of(own.regions, [&](const Region& other) {
      return other.name == region.name && other.spans == region.spans;
    });
  };
  if (set.map != own.map || set.moves != own.moves) return "Leave the map and the moves as they were.";
  if (!std::ranges::is_permutation(set.units, own.units, sameUnit)) return "Leave the units as they were.";
  if (!std::ranges::is_permutation(set.doors, own.doors, sameDoor)) return "Leave the doors as they were.";
  return std::ranges::all_of(set.regions, stays) ? "" : "Leave the places and areas as they were.";
}

}  // namespace

std::string shortfallOf(const Scenario& set, const std::string& text, const std::string& check, Plan plan) {
  // In front, its lines are easily told from the student's.
  const Reading reading = readScenario(check + text);
  if (!reading.scenario) {
    return "The task cannot be checked on this scene. Has a name changed, or the horizon?";
  }
  const Scenario& checked = *reading.scenario;
  if (std::string change = changeOfStage(set, checked); !change.empty()) return change;
  const auto checkLines = std::ranges::count(check, '\n');
  for (const Order& order : checked.orders) {
    const auto repeats = [&](const Order& other) {
      return other.line > checkLines && writeOrder(checked, other) == writeOrder(checked, order);
    };
    if (order.line <= checkLines && std::ranges::none_of(checked.orders, repeats)) {
      return "Keep the line '" + writeOrder(checked, order) + "'.";
    }
  }
  for (const Rule& rule : checked.rules) {
    if (rule.line > checkLines) continue;
    // A plan that ends before the rule's window does has its units stand still from then on.
    const std::int64_t needed = rule.time.max.value_or(rule.time.min).ceilTimes(checked.rate);
    plan.lastTick = static_cast<int>(
        std::clamp<std::int64_t>(needed, plan.lastTick, checked.lastTick.value_or(limits::kLastTick)));
    for (Path& path : plan.paths) path.resize(plan.lastTick + 1, Cell(path.back()));
    const RuleVerdict verdict = check::judgeRule(checked, plan, rule);
    if (!verdict.held) return "“" + sentenceOf(checked, rule) + "” does not hold: " + verdict.reason + '.';
  }
  return "";
}

}  // namespace pincer::classroom
