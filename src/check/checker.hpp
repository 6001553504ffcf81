// Judges a plan against its scenario. It reads the rules for itself, one tick and one cell at a time,
// and shares no logic with any planner, so that a mistake there cannot hide here.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// Something wrong with the paths themselves, whatever the rules say.
struct Fault {
  enum class Kind : std::uint8_t {
    Shape,
    Horizon,
    Start,
    Route,
    Wall,
    Door,
    Jump,
    Corner,
    Beat,
    SlowGround,
    SharedCell,
    Swap,
    Crossing,
  };

  Kind kind = Kind::Shape;
  int tick = 0;
  std::string message;
};

struct TickRange {
  int first = 0;
  int last = 0;

  bool operator==(const TickRange&) const = default;
};

/// The line between a viewer and its target at the tick at which a word of sight was broken.
struct SightLine {
  Cell from;
  Cell to;
  std::optional<int> viewer;  ///< None for a place or area.
  std::optional<int> target;
  bool sees = false;  ///< It does where it must not. Otherwise it must, and does not.

  bool operator==(const SightLine&) const = default;
};

struct RuleVerdict {
  bool held = false;
  /// The rule's ticks in this plan. Missing when the plan ends too early for them.
  std::optional<TickRange> window;
  /// Of a some-tick rule that held: when its last subject met it. Of an every-tick rule that held: missing.
  /// Of a broken rule: the first tick at which it could no longer hold.
  std::optional<int> tick;
  /// Who broke it, and how.
  std::string reason;
  std::optional<SightLine> line;
};

struct Report {
  std::vector<Fault> faults;       ///< In order of time; the first of each unit, and the first collision.
  std::vector<RuleVerdict> rules;  ///< One for each rule. Empty when the plan's shape is wrong.
  bool valid = false;              ///< No fault, and no broken rule that is required.
  std::int64_t cost = 0;
  std::int64_t steps = 0;
};

Report checkPlan(const Scenario& scenario, const Plan& plan);

/// Whether it has no fault, and keeps these rules.
bool keeps(const Scenario& scenario, const Plan& plan, std::span<const int> rules);

/// The first illegal step of each unit in a live run, and the first collision. The scenario's orders change
/// the map and the doors as it goes. It differs from a plan in three ways: it may end at any tick, a scripted
/// unit may be held up or ordered off its route, and a unit that a door or a wall has closed on may stay
/// until it can leave. A moment whose tick is missing or negative has not come.
std::vector<Fault> checkTrace(const Scenario& scenario, const Plan& trace);

/// Those faults, and the verdicts on the rules. The world may break a rule, so only a fault makes it invalid.
Report checkRun(const Scenario& scenario, const Plan& trace);

}  // namespace pincer
