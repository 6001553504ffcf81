// The events that orders wait for. docs/live.md gives the meaning.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace pincer {

/// The unit, or the members of the group, with this declared spelling. Empty if there is neither.
std::vector<int> unitsNamed(const Scenario& scenario, const std::string& name);

// These are for an order with `after`.

std::optional<int> momentAwaitedBy(const Scenario& scenario, const Order& order);
/// Those who arrive, see or are seen.
std::vector<int> actorsOf(const Scenario& scenario, const Order& order);
/// Those whom the actors see, or who see them.
std::vector<int> counterpartsOf(const Scenario& scenario, const Order& order);
/// Whether the scenario has all that the order's event names. An edit that removes one must remove the order.
bool isLinked(const Scenario& scenario, const Order& order);

/// Whether a unit's cone limits what it sees in a live run. One that can move, has no route and is party to a
/// rule turns its head as it likes, as in a plan.
bool keepsItsCone(const Scenario& scenario, int unit);

/// The scenario with a plain time for each order that waited for an event, and without those that still wait.
/// `ticks` are a trace's `orders`. This is what scenario/changing_map.hpp needs to show all that has changed.
Scenario asGiven(const Scenario& scenario, std::span<const int> ticks);

}  // namespace pincer
