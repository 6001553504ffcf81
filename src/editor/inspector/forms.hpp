#pragma once

#include "editor/inspector/form.hpp"

namespace pincer::editor {

Form sceneForm(const Scenario& scenario, bool live);
Form ruleForm(const Workspace& workspace, int index);
/// For a unit, group, place, area or door.
Form thingForm(const Workspace& workspace, Item item);
void addUnitRows(Form& form, const Scenario& now, int index);
/// Pins or unpins the selected units, if any of them is planned or pinned.
void addPinRow(Form& form, const Workspace& workspace);
/// The sight and the cone, which are set for all these units at once.
void addSightRows(Form& form, const Scenario& scenario, const std::vector<int>& units);
Form orderForm(const Workspace& workspace, int index);
void addTriggerRows(Form& form, const Scenario& now, int index);
/// Gives these units and groups the order to hunt another unit once they see it.
void addChaseRow(Form& form, const Scenario& now, const Items& hunters);
/// In Live, for a selection of units and groups.
Form liveUnitsForm(const Workspace& workspace);

/// The orders that it is given, or that name it.
Items ordersAbout(const Scenario& scenario, Item item);

}  // namespace pincer::editor
