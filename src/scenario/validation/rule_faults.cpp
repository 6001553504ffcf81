#include "scenario/validation/rule_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scenario/limits.hpp"

namespace pincer::validation {

MaybeFault partFault(const Scenario& scenario, const Rule& rule, Verb written, std::string_view keyword) {
  if (rule.terrain() && conditionNamed(keyword)) {
    return Fault{fmt::format("'{}' with a place or area takes no {}.", nameOf(written), keyword),
                 keyword == "distance" || keyword == "direction"
                     ? "Remove it, or use monitor to keep a distance or direction."
                     : "Remove it, or use monitor, watch or hide from."};
  }
  if (keyword == "side" && rule.others.empty()) {
    return Fault{"'side' counts from the facing of a unit, and this rule refers to none.",
                 rule.region ? "Use direction for a place or area." : "Write it with follow and a unit."};
  }
  if (keyword == "direction" && rule.region &&
      scenario.regions[*rule.region].shape == Region::Shape::Choice) {
    return Fault{"A choice of places has no middle for a direction to count from.",
                 "Remove the direction, or name one place."};
  }
  if (!rule.sometime() && (keyword == "for" || keyword == "as")) {
    return Fault{
        fmt::format("'{}' holds at every tick of its window, so it takes no '{}'.", nameOf(written), keyword),
        "Set its window with time[A,B], or use reach, leave, intercept, escape or spot."};
  }
  if (rule.weight && keyword == "as") {
    return Fault{"An optional rule cannot name a moment.", "Remove 'optional' or 'as'."};
  }
  return std::nullopt;
}

namespace {

bool saysAway(Verb verb) {
  return verb == Verb::Leave || verb == Verb::Escape || verb == Verb::Avoid;
}

}  // namespace

MaybeFault missingDistanceFault(const Rule& rule, Verb written) {
  if (rule.terrain() || defaultDistance(rule.verb, rule.conditions)) return std::nullopt;
  return Fault{fmt::format("'{}' needs a distance.", nameOf(written)),
               saysAway(written) ? "Add one, such as distance[5,inf]." : "Add one, such as distance[1,3]."};
}

MaybeFault windowFault(const Scenario& scenario, const Rule& rule, bool afterMoment) {
  if (rule.atEnd) return std::nullopt;
  const auto timeOf = [&](std::int64_t tick) { return Rational(tick, scenario.rate).toString(); };
  const std::int64_t first = rule.time.min.ceilTimes(scenario.rate);
  if (scenario.lastTick && first > *scenario.lastTick && !afterMoment) {
    return Fault{fmt::format("This window holds no tick: it starts after the horizon at {}.",
                             timeOf(*scenario.lastTick)),
                 fmt::format("Start it earlier, or raise the horizon to {}.", timeOf(first))};
  }
  if (rule.time.max && rule.time.max->floorTimes(scenario.rate) < first) {
    return Fault{fmt::format("This window holds no tick: it lies between those at {} and {}.",
                             timeOf(first - 1), timeOf(first)),
                 "Widen it, or set a finer rate with ticks."};
  }
  if (!scenario.lastTick &&
      rule.time.max.value_or(rule.time.min).floorTimes(scenario.rate) > limits::kLastTick) {
    return Fault{
        fmt::format("This window reaches past tick {}, the last that a plan can have.", limits::kLastTick),
        "Use smaller times, or inf for no end.", Severity::Warning};
  }
  return std::nullopt;
}

MaybeFault durationFault(const Scenario& scenario, const Rule& rule) {
  const int rate = scenario.rate;
  if (!rule.atEnd && !rule.time.max) return std::nullopt;
  const std::int64_t room = rule.atEnd ? 0 : rule.time.max->floorTimes(rate) - rule.time.min.ceilTimes(rate);
  if (rule.duration.ceilTimes(rate) <= room) return std::nullopt;
  return Fault{"This is longer than the rule's window, so the rule can never hold.",
               rule.atEnd ? "'time end' is a single tick. Write the window as time[A,B]."
                          : "Widen the window, or shorten this.",
               Severity::Warning};
}

MaybeFault subjectsFault(const Rule& rule) {
  if (rule.subjects.size() >= (rule.pairwise() ? 2U : 1U)) return std::nullopt;
  return Fault{"This rule relates a unit to nothing but itself, so it has no effect.", "Name another unit.",
               Severity::Warning};
}

MaybeFault anyOfFault(const Rule& rule) {
  if (!rule.anyOf || !rule.pairwise()) return std::nullopt;
  return Fault{"'any of' does not go on a rule that binds its subjects in pairs.",
               "Remove it, or name a unit to follow."};
}

MaybeFault nearnessFault(const Rule& rule, Verb written) {
  const auto* distance = rule.conditions.find<Distance>();
  if (!saysAway(written) || distance == nullptr || distance->range.min != 0 || !distance->range.max) {
    return std::nullopt;
  }
  const std::string most = distance->range.max->toString();
  return Fault{fmt::format("The distance says where to be, not what to {}: this means within {} of {}.",
                           nameOf(written), most, rule.pairwise() ? "each other" : "it"),
               fmt::format("To be further away than {}, write distance[{},inf].", most,
                           distance->range.max->floorTimes(1) + 1),
               Severity::Warning};
}

MaybeFault thenFault(const Rule* earlier) {
  if (earlier == nullptr) {
    return Fault{"There is no rule before this 'then'.", "Remove it, or put a rule before it."};
  }
  if (!earlier->sometime()) {
    return Fault{fmt::format("'then' waits for something to happen, but '{}' holds throughout its window.",
                             nameOf(earlier->verb)),
                 "Let it follow reach, leave, intercept, escape or spot, which may have 'for'."};
  }
  if (earlier->weight) {
    return Fault{"'then' cannot wait for an optional rule.", "Remove 'optional' or 'then'."};
  }
  return std::nullopt;
}

MaybeFault MomentOrder::add(std::optional<int> moment, int after) {
  if (!moment || std::ranges::count(waitsFor_[*moment], after) > 0) return std::nullopt;
  std::set<int> seen{after};
  for (std::vector<int> open{after}; !open.empty();) {
    const int later = open.back();
    open.pop_back();
    for (const int earlier : waitsFor_[later]) {
      if (seen.insert(earlier).second) open.push_back(earlier);
    }
  }
  if (!seen.contains(*moment)) {
    waitsFor_[*moment].push_back(after);
    return std::nullopt;
  }
  const std::string& own = names_[*moment];
  return Fault{moment == after
                   ? fmt::format("The moment '{}' waits for itself.", own)
                   : fmt::format("The moments '{}' and '{}' wait for each other.", own, names_[after]),
               "Remove an 'after', so that one of them can come first."};
}

}  // namespace pincer::validation
