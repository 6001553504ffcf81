#include "scenario/validation/rule_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scenario/limits.hpp"

namespace pincer::validation {

MaybeFault partFault(const Rule& rule, Verb written, std::string_view keyword) {
  if (rule.terrain() && conditionNamed(keyword)) {
    return Fault{fmt::format("'{}' with a place or area takes no {}.", nameOf(written), keyword),
                 "Remove it, or use monitor to keep a distance or direction."};
  }
  if (!rule.sometime() && (keyword == "for" || keyword == "as")) {
    return Fault{
        fmt::format("'{}' holds at every tick of its window, so it takes no '{}'.", nameOf(written), keyword),
        "Set its window with time[A,B], or use reach, leave, intercept or escape."};
  }
  if (rule.weight && keyword == "as") {
    return Fault{"An optional rule cannot name a moment.", "Remove 'optional' or 'as'."};
  }
  return std::nullopt;
}

MaybeFault missingDistanceFault(const Rule& rule, Verb written) {
  if (rule.terrain() || defaultDistance(rule.verb)) return std::nullopt;
  const bool away = written == Verb::Leave || written == Verb::Escape || written == Verb::Avoid;
  return Fault{fmt::format("'{}' needs a distance.", nameOf(written)),
               away ? "Add one, such as distance[5,inf]." : "Add one, such as distance[1,3]."};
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

MaybeFault MomentOrder::add(const Rule& rule) {
  if (!rule.moment || !rule.after || std::ranges::count(waitsFor_[*rule.moment], *rule.after) > 0) {
    return std::nullopt;
  }
  std::set<int> seen{*rule.after};
  for (std::vector<int> open{*rule.after}; !open.empty();) {
    const int moment = open.back();
    open.pop_back();
    for (const int earlier : waitsFor_[moment]) {
      if (seen.insert(earlier).second) open.push_back(earlier);
    }
  }
  if (!seen.contains(*rule.moment)) {
    waitsFor_[*rule.moment].push_back(*rule.after);
    return std::nullopt;
  }
  const std::string& own = names_[*rule.moment];
  return Fault{rule.moment == rule.after
                   ? fmt::format("The moment '{}' waits for itself.", own)
                   : fmt::format("The moments '{}' and '{}' wait for each other.", own, names_[*rule.after]),
               "Remove an 'after', so that one of them can come first."};
}

}  // namespace pincer::validation
