#include "planner/motion/polish.hpp"

#include "planner/motion/director.hpp"
#include "planner/motion/length.hpp"
#include "planner/motion/shortcuts.hpp"
#include "planner/motion/strolls.hpp"
#include "scenario/parts.hpp"

namespace pincer::motion {
namespace {

/// A small scene gets this much however quickly it was planned.
constexpr std::int64_t kLeastWork = 700'000;
/// The planners do not count it.
constexpr int kWorkToLayOutACell = 2;
constexpr std::int64_t kMostWork = 300'000'000;
/// Another take is asked for by a click, and may take longer.
constexpr std::int64_t kWorkForATake = 50'000'000;

/// Whether no way between its ends has fewer steps or turns.
bool isDirect(const Walk& walk, int directions) {
  const int steps = static_cast<int>(walk.size()) - 1;
  int turns = 0;
  for (int index = 2; index <= steps; ++index)
    turns += angleBetween(walk[index - 1].heading, walk[index].heading);
  return steps == stepsAcross(walk.back().cell - walk[0].cell, directions) &&
         turns <= (directions == kStraightSteps ? 2 : 1);
}

/// Each change may make room for others. Loops are taken out for as long as there are any, and turns until
/// the budget has spent `until`.
Pausable<> takeShortcuts(Draft& draft, std::int64_t until) {
  using Scope = Shortcuts::Scope;
  Shortcuts shortcuts;
  const int units = draft.units();
  for (int turn = 0, lastChange = 0; turn < lastChange + units; ++turn) {
    const int unit = turn % units;
    if (!draft.isFree(unit)) continue;
    const bool thorough = turn < units || (draft.budget().spent() < until &&
                                           !isDirect(draft.walk(unit), draft.movement().directions()));
    draft.budget().spend(4 * std::ssize(draft.walk(unit)));
    if (!thorough && !shortcuts.revisitsACell(draft.walk(unit))) continue;
    if (shortcuts.shorten(draft, unit, thorough ? Scope::All : Scope::Loops)) lastChange = turn;
    co_await draft.budget().pause();
  }
}

Pausable<> placeAll(Draft& draft) {
  for (int unit = 0; unit < draft.units(); ++unit) {
    draft.place(unit);
    co_await draft.budget().pause();
  }
}

}  // namespace

Pausable<> polish(tactical::Context& context, std::span<const int> rules, const std::vector<bool>& kept,
                  std::int64_t effort, Plan& plan) {
  const Scenario& scenario = context.scenario();
  bool anyFree = false;
  for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
    anyFree |= !isFixed(scenario.units[unit]) && (kept.empty() || !kept[unit]);
  }
  if (!anyFree) co_return;
  Budget& budget = context.budget();
  const std::int64_t work =
      std::clamp(effort + kWorkToLayOutACell * std::ssize(scenario.map.ground), kLeastWork, kMostWork);
  const std::int64_t began = budget.spent();
  if (!isDirected(scenario)) {
    Draft draft(context, rules, plan, kept);
    co_await placeAll(draft);
    co_await takeShortcuts(draft, began + work / 4);
    co_return;
  }
  Plan directed = plan;
  if (!scenario.lastTick) lengthen(context, rules, directed);
  Draft draft(context, rules, directed, kept);
  co_await placeAll(draft);
  co_await takeShortcuts(draft, began + work / 8);
  co_await direct(draft, work * 7 / 8 + (scenario.seed != 0 ? kWorkForATake : 0));
  int needed = neededLength(draft, plan.lastTick);
  if (std::ranges::count(scenario.rules, Verb::Wander, &Rule::verb) > 0) {
    co_await addStrolls(draft, std::max(needed, kLeastWandering * scenario.rate));
    needed = neededLength(draft, needed);
  }
  plan = std::move(directed);
  shorten(scenario, rules, needed, plan);
}

}  // namespace pincer::motion
