// What a rule asks of a subject at one tick. docs/adding-a-condition.md lists the code that reads it.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/rational.hpp"

namespace pincer {

/// Both ends are inside.
struct Range {
  Rational min;
  std::optional<Rational> max;  ///< None is infinity.

  bool operator==(const Range&) const = default;
};

/// Compass bearings in degrees, clockwise from `from` to `to`.
struct Arc {
  int from = 0;
  int to = 360;

  [[nodiscard]] bool full() const { return to - from == 360; }
  /// Degrees from its start to its end.
  [[nodiscard]] int spread() const { return full() ? 360 : (to - from + 360) % 360; }
  [[nodiscard]] Arc opposite() const { return full() ? *this : Arc{(from + 180) % 360, (to + 180) % 360}; }
  auto operator<=>(const Arc&) const = default;
};

/// The straight line from the subject to the nearest cell of the reference has a length in the range.
struct Distance {
  Range range;

  bool operator==(const Distance&) const = default;
};

/// The bearing of the subject, as seen from the middle of the reference, lies in the arc.
struct Direction {
  Arc arc;

  bool operator==(const Direction&) const = default;
};

/// The subject is on a cell of the region (`stay`), or on none (`avoid`).
struct Containment {
  bool inside = true;

  /// The distances to the region that this leaves.
  [[nodiscard]] Range band() const { return inside ? Range{0, 0} : Range{1, std::nullopt}; }
  bool operator==(const Containment&) const = default;
};

/// As Direction, but counted from the facing of the reference, which is a unit.
struct Side {
  Arc arc;

  bool operator==(const Side&) const = default;
};

/// The fewest steps between the subject and the reference, with every door open, lie in the range.
struct WalkingDistance {
  Range range;

  bool operator==(const WalkingDistance&) const = default;
};

/// The subject sees the reference. Among the subjects, each of a pair sees the other.
struct Seeing {
  bool operator==(const Seeing&) const = default;
};

/// The reference sees the subject. Among the subjects, each of a pair sees the other.
struct Seen {
  bool operator==(const Seen&) const = default;
};

/// The reference does not see the subject. Among the subjects, neither of a pair sees the other.
struct Unseen {
  bool operator==(const Unseen&) const = default;
};

using Condition = std::variant<Distance, Direction, Containment, Side, WalkingDistance, Seeing, Seen, Unseen>;

template <typename... Arms>
struct Overloaded : Arms... {  // NOLINT(misc-multiple-inheritance): lambdas.
  using Arms::operator()...;
};

/// The one way to read a condition. Each kind needs an arm of its own, so a reader that leaves one out does
/// not compile.
template <typename... Arms>
auto match(const Condition& condition, const Arms&... arms) {
  static_assert(!(std::is_invocable_v<Arms, Condition> || ...), "A catch-all arm would hide a new kind.");
  return std::visit(Overloaded<Arms...>{arms...}, condition);
}

/// Conditions that hold at the same tick: at most one of each kind, in the order of the variant.
class Conditions {
 public:
  Conditions() = default;
  Conditions(std::initializer_list<Condition> conditions);

  [[nodiscard]] auto begin() const { return list_.begin(); }
  [[nodiscard]] auto end() const { return list_.end(); }
  [[nodiscard]] bool has(const Condition& condition) const;

  /// The one of this kind, or null.
  template <typename Kind>
  [[nodiscard]] const Kind* find() const {
    for (const Condition& condition : list_) {
      if (const Kind* found = std::get_if<Kind>(&condition)) return found;
    }
    return nullptr;
  }

  template <typename Kind>
  void remove() {
    std::erase_if(list_, [](const Condition& condition) { return std::holds_alternative<Kind>(condition); });
  }
  /// Replaces the one of the same kind, if there is one.
  void set(const Condition& condition) { slotFor(condition) = condition; }
  /// The one of this kind, to be changed. It is added if it is missing.
  template <typename Kind>
  Kind& edit() {
    return std::get<Kind>(slotFor(Kind{}));
  }

  bool operator==(const Conditions&) const = default;

 private:
  Condition& slotFor(const Condition& blank);

  std::vector<Condition> list_;
};

/// The word that begins it in a rule. Empty if only a verb says it.
std::string_view keywordOf(const Condition& condition);

/// A condition of the kind that this word begins, with its default values.
std::optional<Condition> conditionNamed(std::string_view keyword);

/// A bound: wherever the conditions hold, the distance to the reference lies in this range.
Range bandOf(const Conditions& conditions);

/// Whether they say the same when the subject and the reference change places.
bool isSymmetric(const Conditions& conditions);

/// Whether they hold for the same cells at every tick.
bool isSteady(const Conditions& conditions);

/// Whether one of them asks who sees whom.
bool usesSight(const Conditions& conditions);

/// In a rule among its subjects: those that also bind two subjects of which neither is the first.
Conditions betweenLaterSubjects(const Conditions& conditions);

}  // namespace pincer
