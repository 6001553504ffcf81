// What the user does to a live run. Each becomes an order for the tick after the playhead, so the past never
// changes. All throw EditError.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "editor/workspace.hpp"

namespace pincer::editor {

/// The selected units that take orders.
std::vector<int> unitsToOrder(const Workspace& workspace);

/// Gives it to the selected units. It replaces one that the same units have for that tick.
void giveOrder(Workspace& workspace, Order order);
/// Likewise for a `go`, but its place comes after those that the units have been sent to already.
void queueOrder(Workspace& workspace, Order order);

/// The only selected unit or, with none selected, the only prey that is left to the user.
std::optional<int> unitToSteer(const Workspace& workspace);
/// The index into kSteps by which the unit is steered in the tick after the playhead.
std::optional<int> headingOf(const Workspace& workspace, int unit);
/// Without a heading it stops. The unit's later steering goes.
void steer(Workspace& workspace, int unit, std::optional<int> heading);

/// What the unit's `navigate` orders add up to in the tick after the playhead.
Options navigationOf(const Workspace& workspace, int unit);

void toggleDoor(Workspace& workspace, int door);
/// `deed` is Wall or Floor. Cells that it would not change are left out.
void paintLive(Workspace& workspace, Deed deed, std::span<const Cell> cells);
void dropLaterOrders(Workspace& workspace);

}  // namespace pincer::editor
