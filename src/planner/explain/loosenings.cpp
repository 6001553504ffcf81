#include "planner/explain/loosenings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "planner/explain/phrases.hpp"
#include "planner/explain/walls.hpp"
#include "scenario/limits.hpp"
#include "scenario/parts.hpp"
#include "scenario/rule_sentence.hpp"

namespace pincer::explaining {
namespace {

constexpr int kDegreesAStep = 5;
constexpr int kMostOfAKind = 8;
constexpr int kMostWindows = 3;
constexpr int kLeastGroup = 3;
/// These change the map or the units, so they rank after all but the largest changes of a number.
constexpr double kSizeOfAnOpenDoor = 1.2;
constexpr double kSizeOfAWallCell = 1.1;
constexpr double kSizeOfAFreedUnit = 1.4;
/// The same as widening the distance that far, which it is a better name for.
constexpr double kSizeOfStandingNext = 1;
/// These keep a rule but change its sense.
constexpr double kSizeOfTakingTurns = 1.3;
constexpr double kSizeOfLeavingAllOut = 4;

/// A tick as the end of a window, in two decimals if no other tick lies between.
Rational boundFor(std::int64_t tick, int rate, bool upper) {
  const Rational exact(tick, rate);
  return rate >= 100 ? exact : Rational(upper ? exact.ceilTimes(100) : exact.floorTimes(100), 100);
}

/// The deadline of a goal or a moment, if it counts from the start.
std::optional<Rational> dueOf(const Rule& rule) {
  return rule.sometime() && !rule.after && !rule.atEnd ? rule.time.max : std::nullopt;
}

class Lister {
 public:
  explicit Lister(const Scenario& scenario)
      : scenario_(scenario),
        rate_(scenario.rate),
        across_(scenario.map.width + scenario.map.height),
        longest_(static_cast<int>(
            std::min<std::int64_t>(std::int64_t{4} * across_ * rate_, limits::kLastTick / 2))) {}

  std::vector<Loosening> all(const std::vector<int>& conflict) && {
    std::set<int> units;
    bool openEnded = false;
    delayTogether(conflict);
    for (const int index : conflict) {
      const Rule& rule = scenario_.rules[index];
      if (!rule.atEnd) rule.sometime() ? widenWindow(index) : narrowWindow(index);
      if (rule.duration > 0) shortenStay(index);
      for (const Condition& condition : rule.conditions) widen(index, condition);
      if (rule.region && !rule.subjects.empty() && conflict.size() <= kMostOfAKind) knockThrough(rule);
      takeTurns(index);
      leaveOutSubjects(index);
      for (const int unit : partiesTo(rule)) units.insert(unit);
      openEnded |= rule.atEnd || rule.after || (rule.sometime() && !rule.time.max);
    }
    if (openEnded && scenario_.lastTick) delayEnd();
    for (int unit = 0; unit < std::ssize(scenario_.units) && conflict.empty(); ++unit) units.insert(unit);
    for (int count = 0; const int unit : units) {
      if (!scenario_.units[unit].scripted && ++count <= kMostOfAKind) {
        hasten(unit, 2 * scenario_.units[unit].speed + 4);
      }
    }
    // Those that no rule names may be what is in the way.
    for (int unit = 0, count = 0; unit < std::ssize(scenario_.units) && count < kMostOfAKind; ++unit) {
      const Unit& source = scenario_.units[unit];
      if (!isFixed(source) || (!source.scripted && units.contains(unit))) continue;
      source.scripted ? free(unit) : hasten(unit, 1);
      ++count;
    }
    for (int door = 0; door < std::ssize(scenario_.doors); ++door) {
      open(door);
      retime(door);
    }
    return std::move(found_);
  }

  std::vector<Loosening> ofTheStage() && {
    for (int unit = 0; unit < std::ssize(scenario_.units); ++unit) {
      if (scenario_.units[unit].scripted) free(unit);
    }
    for (int door = 0; door < std::ssize(scenario_.doors); ++door) open(door);
    return std::move(found_);
  }

 private:
  template <typename Change>
  void add(const char* kind, const std::string& heading, int index, std::int64_t steps, double size,
           Change change, bool local = true) {
    if (steps < 1) return;
    found_.push_back({kind, index, static_cast<int>(std::min<std::int64_t>(steps, limits::kLastTick / 2)),
                      size,
                      [=](Scenario& scenario, int count) {
                        const std::optional<int> end = scenario.lastTick;
                        change(scenario, scenario.rules[index], count);
                        return fmt::format("{}: {}{}", heading, sentenceOf(scenario, scenario.rules[index]),
                                           end == scenario.lastTick ? "" : ", and the plan lasts that long");
                      },
                      local});
  }

  void widenWindow(int index) {
    const Range window = scenario_.rules[index].time;
    const std::int64_t first = window.min.ceilTimes(rate_);
    add("time", "Earlier start", index, first, 1.0 / static_cast<double>(first + rate_),
        [=](const Scenario& scenario, Rule& rule, int ticks) {
          rule.time.min = boundFor(first - ticks, scenario.rate, false);
        });
    if (!window.max || *window.max > limits::kLastTick / 2 / rate_) return;
    const std::int64_t last =
        std::min<std::int64_t>(window.max->floorTimes(rate_), scenario_.lastTick.value_or(limits::kLastTick));
    add(
        "time", "Later deadline", index, longest_, 1.0 / static_cast<double>(last + rate_),
        [=](Scenario& scenario, Rule& rule, int ticks) {
          rule.time.max = std::max(*rule.time.max, boundFor(last + ticks, scenario.rate, true));
          if (scenario.lastTick && !rule.after) {
            scenario.lastTick = std::max(*scenario.lastTick, static_cast<int>(last + ticks));
          }
        },
        false);
  }

  void narrowWindow(int index) {
    const Rule& source = scenario_.rules[index];
    const std::int64_t first = source.time.min.ceilTimes(rate_);
    if (first > limits::kLastTick / 2) return;
    const std::int64_t end = scenario_.lastTick.value_or(first + longest_);
    const std::int64_t last = std::min(end, source.time.max.value_or(end).floorTimes(rate_));
    if (last == first) {
      add(
          "time", "Later", index, longest_, 1.0 / static_cast<double>(first + rate_),
          [=](Scenario& scenario, Rule& rule, int ticks) {
            rule.time = {Rational(first + ticks, scenario.rate), Rational(first + ticks, scenario.rate)};
            if (scenario.lastTick && !rule.after) {
              scenario.lastTick = std::max(*scenario.lastTick, static_cast<int>(first + ticks));
            }
          },
          false);
      return;
    }
    const double size = 1.0 / static_cast<double>(std::min<std::int64_t>(last - first, 10 * rate_) + rate_);
    add("time", "Later start", index, last - first, size,
        [=](const Scenario& scenario, Rule& rule, int ticks) {
          rule.time.min = boundFor(first + ticks, scenario.rate, false);
        });
    if (!source.time.max && !scenario_.lastTick) return;
    add("time", "Earlier end", index, last - first, size,
        [=](const Scenario& scenario, Rule& rule, int ticks) {
          rule.time.max = boundFor(last - ticks, scenario.rate, true);
        });
  }

  void shortenStay(int index) {
    const std::int64_t length = scenario_.rules[index].duration.ceilTimes(rate_);
    add("time", "Shorter stay", index, length, 1.0 / static_cast<double>(length),
        [=](const Scenario& scenario, Rule& rule, int ticks) {
          rule.duration = boundFor(length - ticks, scenario.rate, false);
        });
  }

  void widen(int index, const Condition& condition) {
    match(
        condition, [&](const Distance& distance) { widenDistance(index, distance.range); },
        [&](const Direction& direction) { widenDirection(index, direction.arc); },
        [&](const Containment& containment) {
          if (containment.inside) widenArea(index);
        });
  }

  /// In half cells.
  void widenDistance(int index, const Range& range) {
    const std::int64_t low = range.min.ceilTimes(2);
    add("distance", "Wider distance", index, low, 1.0 / static_cast<double>(low + 2),
        [=](const Scenario&, Rule& rule, int halves) {
          rule.conditions.edit<Distance>().range.min = Rational(low - halves, 2);
        });
    if (!range.max) return;
    const std::int64_t high = range.max->floorTimes(2);
    const Rule& source = scenario_.rules[index];
    if (high == 0 && source.region) {
      // Half a cell would change nothing.
      add("distance", "Stand next to " + referenceOf(scenario_, source), index, 1, kSizeOfStandingNext,
          [](const Scenario&, Rule& rule, int) { rule.conditions.edit<Distance>().range.max = 1; });
    }
    add("distance", "Wider distance", index, 2 * across_ - high, 1.0 / static_cast<double>(high + 2),
        [=](const Scenario&, Rule& rule, int halves) {
          rule.conditions.edit<Distance>().range.max = Rational(high + halves, 2);
        });
  }

  /// In cells.
  void widenArea(int index) {
    add("distance", "More room", index, across_, kSizeOfStandingNext,
        [](const Scenario&, Rule& rule, int cells) {
          rule.verb = Verb::Monitor;
          rule.conditions = {Distance{{0, cells}}, Direction{}};
        });
  }

  /// Each subject meets the rule at a tick of its own.
  void takeTurns(int index) {
    const Rule& source = scenario_.rules[index];
    if (!source.sometime() || !(source.moment || source.atEnd)) return;
    add("turns", "At any time", index, 1, kSizeOfTakingTurns, [](const Scenario&, Rule& rule, int) {
      if (!std::exchange(rule.atEnd, false)) rule.moment.reset();
    });
  }

  /// The last ones go first.
  void leaveOutSubjects(int index) {
    const Rule& source = scenario_.rules[index];
    const auto subjects = static_cast<int>(source.subjects.size());
    if (subjects < kLeastGroup) return;
    found_.push_back({"units", index, subjects - 2, kSizeOfLeavingAllOut / subjects,
                      [=](Scenario& scenario, int count) {
                        Rule& rule = scenario.rules[index];
                        const std::string sentence = sentenceOf(scenario, rule);
                        const std::string left = namesOf(scenario, std::span(rule.subjects).last(count));
                        rule.subjects.resize(subjects - count);
                        rule.subjectNames.clear();
                        for (const int unit : rule.subjects) {
                          rule.subjectNames.push_back(scenario.units[unit].name);
                        }
                        return fmt::format("Fewer units: leave {} out of “{}”", left, sentence);
                      },
                      true});
  }

  void widenDirection(int index, Arc arc) {
    if (arc.full()) return;
    const int spread = arc.spread();
    for (const bool clockwise : {false, true}) {
      add("direction", "Wider direction", index, (360 - spread + kDegreesAStep - 1) / kDegreesAStep,
          kDegreesAStep / (spread + 45.0), [=](const Scenario&, Rule& rule, int steps) {
            const int more = steps * kDegreesAStep;
            rule.conditions.edit<Direction>().arc = spread + more >= 360 ? Arc{}
                                                    : clockwise ? Arc{arc.from, (arc.to + more) % 360}
                                                                : Arc{(arc.from - more + 360) % 360, arc.to};
          });
    }
  }

  /// A deadline that several rules share is one number to the person who wrote them.
  void delayTogether(const std::vector<int>& conflict) {
    std::set<Rational> deadlines;
    for (const int index : conflict) {
      if (const std::optional<Rational> due = dueOf(scenario_.rules[index])) deadlines.insert(*due);
    }
    for (const Rational due : deadlines) {
      const auto rules = std::ranges::count(scenario_.rules, due, dueOf);
      if (rules < kLeastGroup || due > limits::kLastTick / 2 / rate_) continue;
      const std::int64_t last = due.floorTimes(rate_);
      found_.push_back({"deadlines", std::nullopt, longest_, 1.0 / static_cast<double>(last + rate_),
                        [=](Scenario& scenario, int ticks) {
                          const Rational later = boundFor(last + ticks, scenario.rate, true);
                          for (Rule& rule : scenario.rules) {
                            if (dueOf(rule) == due) rule.time.max = later;
                          }
                          const bool longer = scenario.lastTick && *scenario.lastTick < last + ticks;
                          if (longer) scenario.lastTick = static_cast<int>(last + ticks);
                          return fmt::format(
                              "Later deadline: time {} instead of {}, for all {} rules that are due then{}",
                              later.toString(), due.toString(), rules,
                              longer ? ", and the plan lasts that long" : "");
                        }});
    }
  }

  void delayEnd() {
    const int last = *scenario_.lastTick;
    found_.push_back({"horizon", std::nullopt, std::min(longest_, limits::kLastTick - last),
                      1.0 / (last + rate_), [=](Scenario& scenario, int ticks) {
                        scenario.lastTick = last + ticks;
                        return fmt::format("More time: the plan ends at {} instead of {}",
                                           Rational(last + ticks, scenario.rate).toString(),
                                           Rational(last, scenario.rate).toString());
                      }});
  }

  void hasten(int unit, int most) {
    const int speed = scenario_.units[unit].speed;
    found_.push_back({"speed", std::nullopt, std::min(most, limits::kRate - speed), 1.0 / std::max(speed, 1),
                      [=](Scenario& scenario, int more) {
                        scenario.units[unit].speed = speed + more;
                        // A multiple of the tick rate keeps every tick that there was.
                        const int factor =
                            scenario.rateGiven ? (speed + more + scenario.rate - 1) / scenario.rate : 1;
                        scenario.rate *= factor;
                        if (scenario.lastTick) *scenario.lastTick *= factor;
                        return fmt::format("Faster: {} has speed {} instead of {}", scenario.units[unit].name,
                                           speed + more, speed);
                      }});
  }

  void free(int unit) {
    found_.push_back({"route", std::nullopt, 1, kSizeOfAFreedUnit, [=](Scenario& scenario, int) {
                        scenario.units[unit].scripted = false;
                        scenario.units[unit].route.clear();
                        return fmt::format("No fixed route: the planner moves {}", scenario.units[unit].name);
                      }});
  }

  void open(int door) {
    if (scenario_.doors[door].closed.empty()) return;
    found_.push_back({"door", std::nullopt, 1, kSizeOfAnOpenDoor, [=](Scenario& scenario, int) {
                        scenario.doors[door].closed.clear();
                        scenario.doors[door].period.reset();
                        return fmt::format("Open door: {} never shuts", scenario.doors[door].name);
                      }});
  }

  void knockThrough(const Rule& rule) {
    const std::vector<Cell> walls = wallsBefore(scenario_, rule);
    if (walls.empty()) return;
    found_.push_back({"wall", std::nullopt, 1, kSizeOfAWallCell * static_cast<double>(walls.size()),
                      [=](Scenario& scenario, int) {
                        for (const Cell cell : walls) {
                          scenario.map.ground[cell.y * scenario.map.width + cell.x] = Map::kFloor;
                        }
                        const std::string more =
                            walls.size() == 1 ? "" : " and " + counted(std::ssize(walls) - 1, "more cell");
                        return fmt::format("A way through: clear the wall at {},{}{}", walls.back().x,
                                           walls.back().y, more);
                      }});
  }

  /// Has it shut later or open sooner, in any one of its first few windows.
  void retime(int door) {
    const std::vector<Range>& windows = scenario_.doors[door].closed;
    for (int at = 0; at < std::min<std::ptrdiff_t>(std::ssize(windows), kMostWindows); ++at) {
      const std::int64_t first = windows[at].min.ceilTimes(rate_);
      const std::int64_t last = windows[at].max ? windows[at].max->floorTimes(rate_) : first + longest_;
      if (last <= first || last > limits::kLastTick) continue;
      const double size = 1.0 / static_cast<double>(rate_ + (windows[at].max ? last - first : first));
      for (const bool later : {true, false}) {
        if (!later && !windows[at].max) continue;
        found_.push_back({"timetable", std::nullopt, static_cast<int>(last - first), size,
                          [=](Scenario& scenario, int ticks) {
                            Range& window = scenario.doors[door].closed[at];
                            (later ? window.min : *window.max) =
                                Rational(later ? first + ticks : last - ticks, scenario.rate);
                            return fmt::format("Door {}: {}", later ? "stays open longer" : "opens sooner",
                                               sentenceOf(scenario.doors[door]));
                          }});
      }
    }
  }

  const Scenario& scenario_;
  int rate_;
  int across_;
  int longest_;  ///< The most ticks worth adding: time to go round the map twice at speed 1.
  std::vector<Loosening> found_;
};

}  // namespace

std::vector<Loosening> looseningsFor(const Scenario& scenario, const std::vector<int>& conflict) {
  return Lister(scenario).all(conflict);
}

std::vector<Loosening> looseningsOfTheStage(const Scenario& scenario) {
  return Lister(scenario).ofTheStage();
}

}  // namespace pincer::explaining
