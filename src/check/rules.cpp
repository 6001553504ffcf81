#include "check/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <variant>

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
  bool fromLaterSubject = false;  ///< In a rule among the subjects, the reference is not the first of them.
};

// The checker's own reading of each condition. `breach` completes "Ann is ...".

struct DistanceCheck {
  std::int64_t nearest = 0;  ///< Bounds on the squared distance.
  std::int64_t furthest = 0;

  [[nodiscard]] bool holds(const Sighting& seen) const {
    return seen.squared >= nearest && seen.squared <= furthest;
  }
  [[nodiscard]] std::string breach(const Sighting& seen, const std::string& reference) const {
    return fmt::format("{:.4g} from {}, too {}", std::sqrt(static_cast<double>(seen.squared)), reference,
                       seen.squared < nearest ? "near" : "far");
  }
};

struct DirectionCheck {
  Arc arc;

  [[nodiscard]] bool holds(const Sighting& seen) const {
    return seen.fromLaterSubject || withinArc(arc, seen.east, seen.south);
  }
  [[nodiscard]] static std::string breach(const Sighting& seen, const std::string& reference) {
    return fmt::format("at bearing {:.4g} from {}", bearingOf(seen.east, seen.south), reference);
  }
};

struct ContainmentCheck {
  bool inside = true;

  [[nodiscard]] bool holds(const Sighting& seen) const { return (seen.squared == 0) == inside; }
  [[nodiscard]] std::string breach(const Sighting&, const std::string& reference) const {
    return (inside ? "outside " : "in ") + reference;
  }
};

using Check = std::variant<DistanceCheck, DirectionCheck, ContainmentCheck>;

Check checkFor(const Condition& condition) {
  return match(
      condition,
      [](const Distance& distance) -> Check {
        const auto& [min, max] = distance.range;
        return DistanceCheck{min.ceilSquared(),
                             max ? max->floorSquared() : std::numeric_limits<std::int64_t>::max()};
      },
      [](const Direction& direction) -> Check { return DirectionCheck{direction.arc}; },
      [](const Containment& containment) -> Check { return ContainmentCheck{containment.inside}; });
}

class Judge {
 public:
  Judge(const Scenario& scenario, const Plan& plan, const Rule& rule)
      : scenario_(scenario), plan_(plan), rule_(rule) {
    for (const Condition& condition : rule.conditions) checks_.push_back(checkFor(condition));
  }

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

  /// The first that does not hold, or null.
  [[nodiscard]] const Check* failing(const Sighting& seen) const {
    for (const Check& check : checks_) {
      if (!std::visit([&](const auto& each) { return each.holds(seen); }, check)) return &check;
    }
    return nullptr;
  }

  [[nodiscard]] std::string describe(const Check& check, int subject, std::optional<int> other,
                                     const Sighting& seen) const {
    const std::string reference = other ? nameOf(*other) : referenceOf(scenario_, rule_);
    return nameOf(subject) + " is " +
           std::visit([&](const auto& each) { return each.breach(seen, reference); }, check);
  }

  [[nodiscard]] std::optional<std::string> breachAt(int tick) const {
    const std::vector<int>& subjects = rule_.subjects;
    for (std::size_t index = 0; index < subjects.size(); ++index) {
      for (std::size_t earlier = 0; earlier < (rule_.pairwise() ? index : 1); ++earlier) {
        const std::optional<int> other = rule_.pairwise() ? subjects[earlier] : rule_.unit;
        Sighting seen = sight(subjects[index], other, tick);
        seen.fromLaterSubject = earlier > 0;
        if (const Check* check = failing(seen)) return describe(*check, subjects[index], other, seen);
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
        if (failing(sight(subject, rule_.unit, tick)) != nullptr) since = tick + 1;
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
  std::vector<Check> checks_;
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
