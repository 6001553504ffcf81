// The map and the doors as a scenario's orders leave them at a tick of a live run. Orders that wait for an
// event count only once asGiven(), in scenario/triggers.hpp, has timed them.
#pragma once

#include <optional>
#include <vector>

#include "scenario/scenario.hpp"

namespace pincer {

/// Indices of the orders that wait for no event, by tick and then as in the text.
std::vector<int> ordersInTime(const Scenario& scenario);

/// The door that an `open` or a `close` names.
int doorOf(const Scenario& scenario, const Order& order);

/// The cells that a `wall` or a `floor` sets. Doors are spared.
std::vector<Cell> cellsSetBy(const Scenario& scenario, const Order& order);

Map mapAt(const Scenario& scenario, int tick);

/// For each door, whether the latest order for it has closed it. None leaves it to its own windows.
std::vector<std::optional<bool>> doorOrdersAt(const Scenario& scenario, int tick);

}  // namespace pincer
