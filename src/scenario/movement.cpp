#include "scenario/movement.hpp"

#include <algorithm>
#include <utility>

namespace pincer {

MovementClass movementClassOf(const Scenario& scenario) {
  std::vector<Cell> doors(scenario.doors.size());
  std::ranges::transform(scenario.doors, doors.begin(), &Door::cell);
  return {scenario.map, scenario.moves, std::move(doors)};
}

bool closesAt(const Door& door, const Range& window, std::int64_t tick, int rate) {
  // In units of 1 / (rate * the time's denominator).
  const auto since = [&](const Rational& time) {
    return Int128{tick} * time.denominator() - Int128{time.numerator()} * rate;
  };
  if (since(window.min) < 0) return false;
  if (!window.max || since(*window.max) <= 0) return true;
  if (!door.period) return false;
  // It is closed if more repeats have begun than have ended.
  const auto periodsSince = [&](const Rational& time, int leeway) {
    return (since(time) * door.period->denominator() - leeway) /
           (Int128{rate} * time.denominator() * door.period->numerator());
  };
  return periodsSince(*window.max, 1) < periodsSince(window.min, 0);
}

bool closedAt(const Door& door, int tick, int rate) {
  return std::ranges::any_of(door.closed,
                             [&](const Range& window) { return closesAt(door, window, tick, rate); });
}

std::optional<Cell> RouteCursor::upcoming(const Unit& unit, Cell here) {
  for (; item < unit.route.size(); ++item) {
    if (const auto* wait = std::get_if<Rational>(&unit.route[item])) {
      idleBeats += wait->ceilTimes(unit.speed);
    } else if (const Cell left = std::get<Cell>(unit.route[item]) - here; left != Cell{}) {
      return here + stepAlong(left);
    }
  }
  return std::nullopt;
}

std::optional<Cell> RouteCursor::next(const Unit& unit, Cell here) {
  const std::optional<Cell> cell = upcoming(unit, here);
  if (!cell || idleBeats == 0) return cell;
  --idleBeats;
  return std::nullopt;
}

}  // namespace pincer
