#include "planner/explain/times.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/chronology.hpp"
#include "planner/explain/phrases.hpp"
#include "scenario/parts.hpp"
#include "scenario/rule_sentence.hpp"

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
    const Interval& window = chronology.windowsOf(index)[0];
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
  for (Unit& unit : endless.units) {
    unit.route.clear();
    unit.loops = false;
  }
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

/// That one moment has to come before another, or at least not after it.
struct Precedence {
  int earlier = 0;
  int later = 0;
  bool strict = false;
};

std::vector<Precedence> precedencesOf(const Scenario& scenario) {
  std::vector<Precedence> all;
  for (const Rule& rule : scenario.rules) {
    if (!rule.sometime() || rule.subjects.empty()) continue;
    if (rule.moment && rule.until) all.push_back({*rule.moment, *rule.until, true});
    for (const int awaited : rule.after) {
      if (rule.moment) all.push_back({awaited, *rule.moment, false});
      if (rule.until && !rule.moment) all.push_back({awaited, *rule.until, true});
    }
  }
  return all;
}

/// The reader refuses a circle of `after` alone, so any that is left has an `until` in it.
std::optional<std::string> circleOfMoments(const Scenario& scenario) {
  std::vector<Precedence> left = precedencesOf(scenario);
  const auto from = [&](int moment) { return std::ranges::find(left, moment, &Precedence::earlier); };
  while (true) {
    const auto deadEnd =
        std::ranges::find_if(left, [&](const Precedence& each) { return from(each.later) == left.end(); });
    if (deadEnd == left.end()) break;
    left.erase(deadEnd);
  }
  if (left.empty()) return std::nullopt;
  // So many steps onward surely end on a circle.
  int start = left[0].earlier;
  for (std::size_t step = 0; step < left.size(); ++step) start = from(start)->later;
  if (from(start)->later == start) return scenario.moments[start] + " would have to come before itself.";
  std::vector<std::string> links;
  for (int moment = start; links.empty() || moment != start; moment = from(moment)->later) {
    links.push_back(fmt::format("{} {}{} {}", scenario.moments[moment], links.empty() ? "has to come " : "",
                                from(moment)->strict ? "before" : "no later than",
                                scenario.moments[from(moment)->later]));
  }
  return fmt::format("The moments go round in a circle: {}.", listed(links));
}

/// The latest tick that the other rules allow the moment before which this one has to be met.
Pausable<std::optional<std::string>> cutShort(const tactical::Context& context, int index) {
  const Scenario& scenario = context.scenario();
  const Rule& rule = scenario.rules[index];
  if (!rule.until || !rule.sometime() || rule.subjects.empty()) co_return std::nullopt;
  const std::string sentence = sentenceOf(scenario, rule);
  const std::string& moment = scenario.moments[*rule.until];
  if (rule.atEnd) {
    co_return fmt::format("“{}” cannot hold, since {} cannot come after the end.", sentence, moment);
  }
  std::vector<int> others = allRulesOf(scenario);
  std::erase(others, index);
  Chronology chronology(context, others);
  if (!co_await chronology.close()) co_return std::nullopt;
  for (const Interval& window : chronology.windowsOf(index)) {
    const Interval theirs = chronology.since(window.event, {kFirstMoment + *rule.until});
    const Interval own{window.event, window.from + chronology.stretchOf(index) + 1, kOpen};
    if (theirs.to >= own.from) continue;
    co_return fmt::format("“{}” needs {} to begin {}, and the rest of the scene needs it {}.", sentence,
                          moment, wordsFor(scenario, own), wordsFor(scenario, theirs));
  }
  co_return std::nullopt;
}

}  // namespace

Pausable<std::optional<Reason>> clashOfTimes(const Scenario& scenario, Budget& budget) {
  const tactical::Context context(scenario, budget);
  const std::vector<int> rules = allRulesOf(scenario);
  Chronology chronology(context, rules);
  if (co_await chronology.close()) co_return std::nullopt;
  std::optional<std::string> text = tooLongAStretch(scenario, chronology);
  if (!text) text = circleOfMoments(scenario);
  for (auto rule = rules.begin(); rule != rules.end() && !text; ++rule) {
    text = co_await cutShort(context, *rule);
  }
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
