#include "planner/chronology.hpp"

#include <algorithm>

namespace pincer {
namespace {

std::int64_t plus(std::int64_t one, std::int64_t other) {
  return one == kOpen || other == kOpen ? kOpen : one + other;
}

}  // namespace

Chronology::Chronology(const tactical::Context& context, std::span<const int> rules)
    : scenario_(context.scenario()),
      budget_(context.budget()),
      rules_(rules),
      firstWindows_{0},
      tails_(kFirstMoment + scenario_.moments.size()),
      lengths_(tails_.size()) {
  for (const Rule& rule : scenario_.rules) {
    const std::int64_t stretch = stretches_.emplace_back(rule.duration.ceilTimes(scenario_.rate));
    if (!rule.moment) continue;
    lengths_[kFirstMoment + *rule.moment] = std::max(lengths_[kFirstMoment + *rule.moment], stretch);
  }
  for (const Rule& rule : scenario_.rules) {
    const auto from = [&](int event) {
      Interval window{event, lengths_[event] + rule.time.min.ceilTimes(scenario_.rate),
                      rule.time.max ? lengths_[event] + rule.time.max->floorTimes(scenario_.rate) : kOpen};
      if (event == kStart && scenario_.lastTick && window.to >= *scenario_.lastTick) window.to = kOpen;
      return window;
    };
    if (rule.atEnd || rule.after.empty()) {
      windows_.push_back(rule.atEnd ? Interval{kEnd} : from(kStart));
    } else {
      for (const int moment : rule.after) windows_.push_back(from(kFirstMoment + moment));
    }
    firstWindows_.push_back(windows_.size());
  }
  const auto lastFor = [&](int event, std::int64_t ticks) { tails_[event] = std::max(tails_[event], ticks); };
  for (const int index : rules) {
    const Rule& rule = scenario_.rules[index];
    for (const Interval& window : windowsOf(index)) {
      lastFor(window.event, window.open() ? window.from : window.to);
      if (!rule.subjects.empty()) lastFor(window.event, window.from + stretches_[index]);
    }
    if (rule.moment && !rule.subjects.empty()) lastFor(kFirstMoment + *rule.moment, stretches_[index]);
  }
  if (scenario_.lastTick) return;
  for (const Unit& unit : scenario_.units) lastFor(kStart, context.routeEnd(unit));
}

void Chronology::noteBounds() {
  most_.assign(events(), std::vector(events(), kOpen));
  const auto between = [&](int earlier, int later, std::int64_t least, std::int64_t greatest) {
    most_[earlier][later] = std::min(most_[earlier][later], greatest);
    most_[later][earlier] = std::min(most_[later][earlier], -least);
  };
  for (int event = 0; event < events(); ++event) {
    between(event, event, 0, 0);
    between(kStart, event, 0, kOpen);
    between(event, kEnd, tails_[event], kOpen);
  }
  if (scenario_.lastTick) between(kStart, kEnd, *scenario_.lastTick, *scenario_.lastTick);
  for (const int index : rules_) {
    const Rule& rule = scenario_.rules[index];
    if (!rule.sometime() || rule.subjects.empty()) continue;
    const std::int64_t stretch = stretches_[index];
    for (const Interval& window : windowsOf(index)) {
      if (rule.moment) {
        between(window.event, kFirstMoment + *rule.moment, window.from, plus(windowOf(index).to, -stretch));
      }
      if (rule.until) between(window.event, kFirstMoment + *rule.until, window.from + stretch + 1, kOpen);
    }
    if (rule.moment && rule.until) {
      between(kFirstMoment + *rule.moment, kFirstMoment + *rule.until, stretch + 1, kOpen);
    }
  }
}

Pausable<bool> Chronology::close() {
  if (most_.empty()) noteBounds();
  // The method of Floyd and Warshall, which goes on where it was stopped.
  for (; closedUpTo_ < events(); ++closedUpTo_) {
    const std::vector<std::int64_t>& onward = most_[closedUpTo_];
    for (int from = 0; from < events(); ++from) {
      std::vector<std::int64_t>& row = most_[from];
      for (int to = 0; to < events(); ++to) row[to] = std::min(row[to], plus(row[closedUpTo_], onward[to]));
      if (row[from] < 0) co_return false;
      budget_.spend(events());
      co_await budget_.pause();
    }
  }
  co_return true;
}

Interval Chronology::since(int event, const Interval& interval) const {
  const std::int64_t back = most(interval.event, event);
  return {event, back == kOpen ? -kOpen : interval.from - back,
          std::min(plus(interval.to, most(event, interval.event)), most(event, kEnd))};
}

Interval Chronology::onsetOf(int rule) const {
  const Rule& source = scenario_.rules[rule];
  if (source.moment) return {kFirstMoment + *source.moment};
  const Interval window = windowOf(rule);
  const std::int64_t last = plus(std::min(window.to, most(window.event, kEnd)), -stretches_[rule]);
  return {window.event, window.from, source.sometime() ? last : window.from};
}

std::optional<Interval> Chronology::certainTicksOf(int rule) const {
  if (!scenario_.rules[rule].sometime()) return windowOf(rule);
  const Interval onset = onsetOf(rule);
  const std::int64_t last = onset.from + stretches_[rule];
  return onset.to <= last ? std::optional(Interval{onset.event, onset.to, last}) : std::nullopt;
}

}  // namespace pincer
