#include "scenario/validation/order_faults.hpp"

#include <fmt/core.h>

#include "grid/steps.hpp"
#include "scenario/limits.hpp"
#include "scenario/triggers.hpp"

namespace pincer::validation {

MaybeFault headingFault(const Scenario& scenario, const Order& order) {
  if (order.heading < kStraightSteps || scenario.moves != 4) return std::nullopt;
  return Fault{"This scene has no diagonal steps.",
               "Add the line moves 8, or steer north, east, south or west."};
}

MaybeFault timeFault(const Scenario& scenario, const Order& order) {
  const std::int64_t tick = order.tick(scenario.rate);
  if (tick > limits::kLastTick) {
    return Fault{fmt::format("This is {} ticks away; the most is {}.", tick, limits::kLastTick),
                 "Write an earlier time."};
  }
  if (tick <= scenario.lastTick.value_or(limits::kLastTick)) return std::nullopt;
  return Fault{"This is after the horizon, so it never happens.",
               "Write an earlier time, or raise the horizon.", Severity::Warning};
}

MaybeFault escapePointFault(const Order& order) {
  if (order.deed != Deed::Flee || order.flight() != Flight::Run || order.place) return std::nullopt;
  return Fault{"There is no escape point to run for.", "Name one, as in flee burrow by run."};
}

MaybeFault subjectsFault(const Scenario& scenario, const Order& order) {
  if (order.prey && order.subjects.empty()) return Fault{"A unit cannot hunt itself.", "Name another unit."};
  if (order.after) return std::nullopt;
  // A route is a way to flee, and only lacks its escape point.
  if (order.deed == Deed::Flee && order.place && !order.options.given(Option::Flight)) return std::nullopt;
  for (const int subject : order.subjects) {
    const Unit& unit = scenario.units[subject];
    if (!unit.scripted) continue;
    if (unit.pinned) {
      return Fault{
          fmt::format("A pinned unit takes no orders but those that wait for an event, and '{}' has one.",
                      unit.name),
          "Unpin it, or remove the order."};
    }
    return Fault{
        fmt::format("'{}' follows its route, so it takes no orders but those that wait for an event.",
                    unit.name),
        order.deed == Deed::Flee
            ? "Give it only an escape point, as in flee burrow, or add an event such as after seen."
            : "Remove its route, or add an event such as after seeing thief."};
  }
  return std::nullopt;
}

MaybeFault triggerFault(const Scenario& scenario, const Order& order) {
  if (!order.after || order.after->kind == Trigger::Kind::Moment) return std::nullopt;
  const std::vector<int> actors = actorsOf(scenario, order);
  if (actors.empty()) {
    return Fault{fmt::format("'{}' has no units of its own, so the event must say who.", nameOf(order.deed)),
                 "Write it like this: close gate after guard sees thief"};
  }
  if (order.after->kind == Trigger::Kind::Arrival) return std::nullopt;
  const std::vector<int> others = counterpartsOf(scenario, order);
  if (!others.empty() && (actors.size() > 1 || others != actors)) return std::nullopt;
  return Fault{"Seeing takes two units, and this event has only one.", "Name another unit."};
}

}  // namespace pincer::validation
