#include "planner/motion/length.hpp"

#include "scenario/limits.hpp"

namespace pincer::motion {
namespace {

constexpr int kMostWaits = 4;
/// In units of time.
constexpr int kLeastExtra = 8;

std::int64_t wantedLength(const Scenario& scenario, int lastTick) {
  std::vector<bool> awaited(scenario.moments.size());
  // Who makes a moment does not have to wait for it.
  std::vector<std::vector<int>> makers(scenario.moments.size());
  for (const Rule& rule : scenario.rules) {
    if (rule.moment) {
      makers[*rule.moment].insert(makers[*rule.moment].end(), rule.subjects.begin(), rule.subjects.end());
    }
  }
  bool wanders = false;
  for (const Rule& rule : scenario.rules) {
    for (const int moment : rule.after) {
      awaited[moment] = awaited[moment] || rule.subjects != makers[moment] || !rule.others.empty();
    }
    wanders |= rule.verb == Verb::Wander;
  }
  const std::int64_t waits = std::min<std::int64_t>(kMostWaits, std::ranges::count(awaited, true));
  return (1 + waits) * lastTick + lastTick / 3 +
         std::int64_t{wanders ? kLeastWandering : kLeastExtra} * scenario.rate;
}

/// Whether something may change while the planned units stand still, once all routes have ended.
bool standingMatters(const Scenario& scenario) {
  return std::ranges::any_of(scenario.doors, &Door::everShuts) ||
         std::ranges::any_of(scenario.units, &Unit::loops) ||
         std::ranges::any_of(scenario.rules, [](const Rule& rule) {
           return !isSteady(rule.conditions) || (rule.atEnd && rule.moment);
         });
}

/// The last tick before the plan goes wrong.
int soundUpTo(const Report& report, std::span<const int> rules, int lastTick) {
  if (!report.faults.empty()) lastTick = report.faults[0].tick - 1;
  for (const int rule : rules) {
    if (!report.rules[rule].held) lastTick = std::min(lastTick, report.rules[rule].tick.value_or(0) - 1);
  }
  return lastTick;
}

void cutAt(Plan& plan, int lastTick) {
  plan.lastTick = lastTick;
  for (Path& path : plan.paths) path.resize(lastTick + 1, Cell(path.back()));
}

}  // namespace

void lengthen(tactical::Context& context, std::span<const int> rules, Plan& plan) {
  const Scenario& scenario = context.scenario();
  const int given = plan.lastTick;
  const std::int64_t room = limits::kTraceCells / std::ssize(scenario.units);
  const int wanted =
      static_cast<int>(std::min({wantedLength(scenario, given), room, std::int64_t{limits::kLastTick}}));
  if (wanted <= given) return;
  cutAt(plan, wanted);
  if (!standingMatters(scenario)) return;
  for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
    if (!scenario.units[unit].loops) continue;
    const RouteScript script(scenario.units[unit], scenario.map);
    const BeatClock clock = clockOf(scenario, scenario.units[unit]);
    for (int tick = given + 1; tick <= wanted; ++tick) {
      plan.paths[unit][tick] = script.after(clock.beatsBy(tick)).cell;
    }
  }
  const int sound = std::max(given, soundUpTo(checkPlan(scenario, plan), rules, wanted));
  if (sound == wanted) return;
  cutAt(plan, sound);
  if (sound > given && !keeps(scenario, plan, rules)) cutAt(plan, given);
}

int neededLength(Draft& draft, int least) {
  Rulebook& rulebook = draft.rulebook();
  for (int unit = 0; unit < draft.units(); ++unit) {
    if (draft.isFree(unit)) least = std::max(least, draft.restOf(unit));
  }
  for (const int index : rulebook.rules()) {
    const Rule& rule = draft.scenario().rules[index];
    least = std::max(least, rulebook.lengthFor(index));
    if (!rule.sometime() || rule.atEnd || rule.moment) continue;
    const int stretch = rulebook.stretchOf(index);
    for (const int subject : rulebook.subjectsOf(index)) {
      least = std::max(
          least,
          rulebook.firstStretch(rulebook.linksOf(index, subject), rulebook.windowOf(index), stretch).value() +
              stretch);
    }
  }
  return std::min(least, draft.plan().lastTick);
}

void shorten(const Scenario& scenario, std::span<const int> rules, int lastTick, Plan& plan) {
  if (lastTick == plan.lastTick) return;
  if (!standingMatters(scenario) || std::ranges::none_of(scenario.rules, &Rule::atEnd)) {
    return cutAt(plan, lastTick);
  }
  Plan shorter = plan;
  cutAt(shorter, lastTick);
  if (keeps(scenario, shorter, rules)) plan = std::move(shorter);
}

}  // namespace pincer::motion
