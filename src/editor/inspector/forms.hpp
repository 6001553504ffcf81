#pragma once

#include "editor/inspector/form.hpp"

namespace pincer::editor {

Form sceneForm(const Scenario& scenario, bool live);
Form ruleForm(const Workspace& workspace, int index);
/// For a unit, group, place, area or door.
Form thingForm(const Workspace& workspace, Item item);
Form orderForm(const Workspace& workspace, int index);
/// In Live, for a selection of units and groups.
Form liveUnitsForm(const Workspace& workspace);

/// The orders that it is given, or that name it.
Items ordersAbout(const Scenario& scenario, Item item);

}  // namespace pincer::editor
