#include "planner/explain/times.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/chronology.hpp"
#include "planner/explain/phrases.hpp"
#include "scenario/parts.hpp"

namespace pincer::explaining {
namespace {

/// "at time 2 to 5", "3 or more after grab begins".
std::string wordsFor(const Scenario& scenario, const Interval& ticks) {
  const bool absolute = ticks.event == kStart;
  const std::string last = ticks.open() ? "" : exactTime(scenario, std::max<std::int64_t>(0, ticks.to));
  const std::string first = exactTime(scenario, std::max<std::int64_t>(0, ticks.from));
  const std::string span = first == last     ? first
                           : ticks.open()    ? first + (absolute ? " or later" : " or more")
                           : ticks.from <= 0 ? last + (absolute ? " or earlier" : " or less")
                                             : first + " to " + last;
  if (absolute) return "at time " + span;
  const std::string& moment = scenario.moments[ticks.event - kFirstMoment];
  if (ticks.from < 0 && ticks.to == 0) return "no later than " + moment;
  return ticks.to < 0 ? "before " + moment : fmt::format("{} after {} begins", span, moment);
}

std::optional<std::string> tooLongAStretch(const Scenario& scenario, const Chronology& chronology) {
  for (const int index : allRulesOf(scenario)) {
    const Rule& rule = scenario.rules[index];
    const Interval& window = chronology.windowOf(index);
    if (window.open() || chronology.stretchOf(index) <= window.to - window.from) continue;
    return fmt::format("The rule has to hold for {}, but {}.", rule.duration.toString(),
                       rule.atEnd ? "the end is a single tick"
                                  : "its window lasts only " + exactTime(scenario, window.to - window.from));
  }
  return std::nullopt;
}

Pausable<std::optional<std::string>> tooLongAStory(const Scenario& scenario, Budget& budget) {
  if (!scenario.lastTick) co_return std::nullopt;
  Scenario endless = scenario;
  endless.lastTick.reset();
  for (Unit& unit : endless.units) unit.route.clear();
  // The horizon cuts these windows short, so their ends ask for nothing.
  for (Rule& rule : endless.rules) {
    if (!rule.origin() && rule.time.max >= Rational(*scenario.lastTick, scenario.rate)) {
      rule.time.max.reset();
    }
  }
  const tactical::Context context(endless, budget);
  const std::vector<int> rules = allRulesOf(endless);
  Chronology chronology(context, rules);
  const bool fits = co_await chronology.close();
  const std::int64_t least = fits ? chronology.since(kStart, {kEnd}).from : 0;
  if (least <= *scenario.lastTick) co_return std::nullopt;
  co_return fmt::format("The times in the rules add up to at least {}, but the plan ends at {}.",
                        exactTime(scenario, least), exactTime(scenario, *scenario.lastTick));
}

/// The bounds that all rules but this one put on its moment, against its own.
Pausable<std::optional<std::string>> clashOver(const tactical::Context& context, int index) {
  const Scenario& scenario = context.scenario();
  const Rule& rule = scenario.rules[index];
  if (!rule.moment || rule.atEnd) co_return std::nullopt;
  std::vector<int> others = allRulesOf(scenario);
  std::erase(others, index);
  Chronology chronology(context, others);
  if (!co_await chronology.close()) co_return std::nullopt;
  Interval own = chronology.windowOf(index);
  if (!own.open()) own.to -= chronology.stretchOf(index);
  const Interval theirs = chronology.since(own.event, {kFirstMoment + *rule.moment});
  if (theirs.from <= own.to && theirs.to >= own.from) co_return std::nullopt;
  co_return fmt::format("One rule wants {} to begin {}, and the rest of the scene {}.",
                        scenario.moments[*rule.moment], wordsFor(scenario, own), wordsFor(scenario, theirs));
}

}  // namespace

Pausable<std::optional<Reason>> clashOfTimes(const Scenario& scenario, Budget& budget) {
  const tactical::Context context(scenario, budget);
  const std::vector<int> rules = allRulesOf(scenario);
  Chronology chronology(context, rules);
  if (co_await chronology.close()) co_return std::nullopt;
  std::optional<std::string> text = tooLongAStretch(scenario, chronology);
  if (!text) text = co_await tooLongAStory(scenario, budget);
  for (auto rule = rules.begin(); rule != rules.end() && !text; ++rule) {
    const Rule& source = scenario.rules[*rule];
    if (source.atEnd && source.moment) {
      text = scenario.moments[*source.moment] +
             " has to be at the very end, but the other rules need it sooner.";
    } else {
      text = co_await clashOver(context, *rule);
    }
  }
  co_return Reason{"times",
                   text.value_or("The times in these rules do not fit together, wherever the units go.")};
}

}  // namespace pincer::explaining
