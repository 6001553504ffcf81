#pragma once

#include "editor/inspector/form.hpp"

namespace pincer::editor {

Form sceneForm(const Scenario& scenario);
Form ruleForm(const Workspace& workspace, int index);
/// For a unit, group, place, area or door.
Form thingForm(const Workspace& workspace, Item item);

}  // namespace pincer::editor
