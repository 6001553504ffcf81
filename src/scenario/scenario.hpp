// What a scenario says, as plain data. Its meaning is in docs/language.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/rational.hpp"
#include "grid/map.hpp"
#include "scenario/condition.hpp"
#include "scenario/order.hpp"
#include "scenario/region.hpp"

namespace pincer {

inline constexpr int kFormatVersion = 1;

struct Door {
  std::string name;
  Cell cell;
  std::vector<Range> closed;
  std::optional<Rational> period;
  int line = 0;
  std::optional<Rational> longestWait;  ///< Makes it a gate, at which units in a live run wait.
};

/// A waypoint, or a time to wait.
using RouteItem = std::variant<Cell, Rational>;

struct Unit {
  std::string name;
  Cell start;
  int speed = 1;
  bool scripted = false;
  std::vector<RouteItem> route;
  int line = 0;
};

struct Group {
  std::string name;
  std::vector<int> units;
  int line = 0;
};

enum class Verb : std::uint8_t { Reach, Leave, Monitor, Intercept, Escape, Follow, Together, Avoid, Stay };

inline constexpr std::array<std::string_view, 9> kVerbNames = {
    "reach", "leave", "monitor", "intercept", "escape", "follow", "together", "avoid", "stay"};

inline std::string_view nameOf(Verb verb) {
  return kVerbNames.at(static_cast<std::size_t>(verb));
}

/// The verb that means the same for a unit as reference, or for a region.
inline Verb twinOf(Verb verb, bool unit) {
  switch (verb) {
    case Verb::Reach:
    case Verb::Intercept: return unit ? Verb::Intercept : Verb::Reach;
    case Verb::Leave:
    case Verb::Escape: return unit ? Verb::Escape : Verb::Leave;
    case Verb::Avoid:
    case Verb::Stay: return unit ? Verb::Follow : verb;
    default: return unit ? Verb::Follow : Verb::Monitor;
  }
}

/// The distance of a rule that gives none. The other verbs need one, or take none.
inline std::optional<Range> defaultDistance(Verb verb) {
  if (verb != Verb::Reach && verb != Verb::Intercept) return std::nullopt;
  return Range{0, verb == Verb::Reach ? 0 : 1};
}

/// Subjects that meet conditions, relative to a reference, at some tick of a window or at every one.
/// Indices point into the scenario's lists.
struct Rule {
  int line = 0;
  std::vector<std::string> subjectNames;  ///< Units and groups as listed, in their declared spelling.
  std::vector<int> subjects;              ///< Each unit once, without the reference.
  Verb verb = Verb::Reach;                ///< Gives the quantifier, and the wording.
  std::optional<int> region;              ///< The reference, if it stands still.
  std::optional<int> unit;                ///< The reference, if it is a unit.
  /// With their defaults filled in: a Containment if terrain(), and otherwise a Distance and a Direction.
  Conditions conditions;
  Range time;
  bool atEnd = false;  ///< `time end`; `time` is then unused.
  Rational duration;
  std::optional<int> moment;
  std::optional<int> after;
  std::optional<int> weight;  ///< Set on optional rules.

  /// Whether it must hold at some tick of its window rather than at every one.
  [[nodiscard]] bool sometime() const {
    return verb == Verb::Reach || verb == Verb::Leave || verb == Verb::Intercept || verb == Verb::Escape;
  }
  /// `avoid` or `stay` with a region.
  [[nodiscard]] bool terrain() const { return region && (verb == Verb::Avoid || verb == Verb::Stay); }
  [[nodiscard]] bool keepsOut() const { return region && verb == Verb::Avoid; }
  /// `together` or `avoid` among the subjects.
  [[nodiscard]] bool pairwise() const { return !region && !unit; }
};

/// Where the settings and the map stand in the text. 0 is nowhere.
struct SettingLines {
  int version = 0;
  int title = 0;
  int moves = 0;
  int ticks = 0;
  int horizon = 0;
  int budget = 0;
  std::vector<int> rows;
  int mapEnd = 0;
};

struct Scenario {
  std::string title;
  int moves = 4;
  int rate = 1;  ///< Ticks in one unit of time.
  bool rateGiven = false;
  std::optional<int> lastTick;  ///< The horizon, in ticks.
  std::optional<int> budget;    ///< The work that a live run's searches share in one tick.
  Map map;
  std::vector<Region> regions;
  std::vector<Door> doors;
  std::vector<Unit> units;
  std::vector<Group> groups;
  std::vector<std::string> moments;
  std::vector<Rule> rules;
  std::vector<Order> orders;  ///< Only a live run reads them.
  SettingLines lines;
};

}  // namespace pincer
