#include "check/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "scenario/rule_sentence.hpp"

namespace pincer::check {
namespace {

/// From 0 to below 360. A grid offset has a whole bearing only at the eight compass points, so only they need
/// care.
double bearingOf(double east, double south) {
  double degrees = std::atan2(east, -south) * 180 / std::numbers::pi;
  if (east == 0 || south == 0 || std::abs(east) == std::abs(south)) degrees = std::round(degrees);
  return degrees < 0 ? degrees + 360 : degrees;
}

/// How a subject stands to a reference at one tick.
struct Sighting {
  std::int64_t squared = 0;
  double east = 0;
  double south = 0;
};

class Judge {
 public:
  Judge(const Scenario& scenario, const Plan& plan, const Rule& rule)
      : scenario_(scenario),
        plan_(plan),
        rule_(rule),
        nearest_(rule.distance.min.ceilSquared()),
        furthest_(rule.distance.max ? rule.distance.max->floorSquared()
                                    : std::numeric_limits<std::int64_t>::max()) {}

  [[nodiscard]] RuleVerdict verdict() const {
    const std::optional<TickRange> ticks = window();
    if (!ticks) return {false, ticks, plan_.lastTick, "the plan ends too early for this rule's window"};
    return rule_.sometime() ? atSomeTick(*ticks) : atEveryTick(*ticks);
  }

 private:
  [[nodiscard]] std::int64_t stretchOf(const Rule& rule) const {
    return rule.duration.ceilTimes(scenario_.rate);
  }
  [[nodiscard]] const std::string& nameOf(int unit) const { return scenario_.units[unit].name; }

  [[nodiscard]] std::optional<TickRange> window() const {
    const int end = plan_.lastTick;
    if (rule_.atEnd) return TickRange{end, end};
    std::int64_t origin = 0;
    if (rule_.after) {
      for (const Rule& other : scenario_.rules) {
        if (other.moment == rule_.after) {
          origin = std::max(origin, plan_.moments[*rule_.after] + stretchOf(other));
        }
      }
    }
    const std::int64_t first = origin + rule_.time.min.ceilTimes(scenario_.rate);
    const std::int64_t last = rule_.time.max ? origin + rule_.time.max->floorTimes(scenario_.rate) : end;
    const bool cut = scenario_.lastTick && !rule_.after;
    if (first > end || (last > end && !cut)) return std::nullopt;
    return TickRange{static_cast<int>(first), static_cast<int>(std::min<std::int64_t>(last, end))};
  }

  [[nodiscard]] Sighting sight(int subject, std::optional<int> other, int tick) const {
    const Cell cell = plan_.paths[subject][tick];
    const auto square = [](std::int64_t value) { return value * value; };
    if (other) {
      const Cell offset = cell - plan_.paths[*other][tick];
      return {square(offset.x) + square(offset.y), 1.0 * offset.x, 1.0 * offset.y};
    }
    const Region& region = scenario_.regions[rule_.region.value_or(0)];
    std::int64_t squared = std::numeric_limits<std::int64_t>::max();
    for (const Span& span : region.spans) {
      squared = std::min(
          squared, square(cell.x - std::clamp(cell.x, span.first, span.last)) + square(cell.y - span.y));
    }
    const Cell corners = region.bounds.low + region.bounds.high;
    return {squared, cell.x - corners.x / 2.0, cell.y - corners.y / 2.0};
  }

  [[nodiscard]] bool inRange(const Sighting& seen) const {
    return seen.squared >= nearest_ && seen.squared <= furthest_;
  }

  [[nodiscard]] bool fits(const Sighting& seen, bool directed = true) const {
    if (rule_.terrain()) return (seen.squared == 0) == (rule_.verb == Verb::Stay);
    return inRange(seen) && (!directed || withinArc(rule_.direction, seen.east, seen.south));
  }

  [[nodiscard]] std::string describe(int subject, std::optional<int> other, const Sighting& seen) const {
    const std::string reference = other ? nameOf(*other) : referenceOf(scenario_, rule_);
    if (rule_.terrain()) {
      return fmt::format("{} is {} {}", nameOf(subject), seen.squared == 0 ? "in" : "outside", reference);
    }
    if (inRange(seen)) {
      return fmt::format("{} is at bearing {:.4g} from {}", nameOf(subject), bearingOf(seen.east, seen.south),
                         reference);
    }
    return fmt::format("{} is {:.4g} from {}, too {}", nameOf(subject),
                       std::sqrt(static_cast<double>(seen.squared)), reference,
                       seen.squared < nearest_ ? "near" : "far");
  }

  [[nodiscard]] std::optional<std::string> breachAt(int tick) const {
    const std::vector<int>& subjects = rule_.subjects;
    for (std::size_t index = 0; index < subjects.size(); ++index) {
      for (std::size_t earlier = 0; earlier < (rule_.pairwise() ? index : 1); ++earlier) {
        const std::optional<int> other = rule_.pairwise() ? subjects[earlier] : rule_.unit;
        const Sighting seen = sight(subjects[index], other, tick);
        if (!fits(seen, earlier == 0)) return describe(subjects[index], other, seen);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] RuleVerdict atEveryTick(TickRange ticks) const {
    for (int tick = ticks.first; tick <= ticks.last; ++tick) {
      if (auto breach = breachAt(tick)) return {false, ticks, tick, std::move(*breach)};
    }
    return {true, ticks};
  }

  [[nodiscard]] RuleVerdict atSomeTick(TickRange ticks) const {
    if (rule_.subjects.empty()) return {true, ticks};
    if (rule_.moment) return atMoment(ticks, plan_.moments[*rule_.moment]);
    const std::int64_t stretch = stretchOf(rule_);
    int allMet = ticks.first;
    for (const int subject : rule_.subjects) {
      int since = ticks.first;
      for (int tick = ticks.first; tick <= since + stretch; ++tick) {
        if (tick > ticks.last) {
          return {false, ticks, ticks.last,
                  nameOf(subject) +
                      (stretch > 0 ? " never keeps it for long enough" : " never meets it in its window")};
        }
        if (!fits(sight(subject, rule_.unit, tick))) since = tick + 1;
      }
      allMet = std::max(allMet, since);
    }
    return {true, ticks, allMet};
  }

  [[nodiscard]] RuleVerdict atMoment(TickRange ticks, int first) const {
    const std::int64_t last = first + stretchOf(rule_);
    if (first < ticks.first || last > ticks.last) {
      return {false, ticks, std::min(first, ticks.last), "its moment does not lie inside its window"};
    }
    RuleVerdict verdict = atEveryTick({first, static_cast<int>(last)});
    verdict.window = ticks;
    if (verdict.held) verdict.tick = first;
    return verdict;
  }

  const Scenario& scenario_;
  const Plan& plan_;
  const Rule& rule_;
  std::int64_t nearest_;  ///< Bounds on the squared distance.
  std::int64_t furthest_;
};

}  // namespace

bool withinArc(Arc arc, double east, double south) {
  if (arc.full() || (east == 0 && south == 0)) return true;
  const double bearing = bearingOf(east, south);
  const int from = arc.from % 360;
  const int to = arc.to % 360;
  return from <= to ? bearing >= from && bearing <= to : bearing >= from || bearing <= to;
}

RuleVerdict judgeRule(const Scenario& scenario, const Plan& plan, const Rule& rule) {
  return Judge(scenario, plan, rule).verdict();
}

}  // namespace pincer::check
