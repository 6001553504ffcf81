// Edits of whatever is selected.
#pragma once

#include "editor/workspace.hpp"

namespace pincer::editor {

/// A lone scripted unit joins its route from its new start. Among other things it takes the route along.
void shiftSelection(Change& change, Cell offset);

/// Copies it to the nearest place where it fits, and selects the copy. A unit's copy joins it in the groups
/// that rules refer to.
void duplicateSelection(Change& change);

void groupSelection(Change& change);
void deleteSelection(Change& change);

/// The cell by which it is held: a unit's start, or a region's first point.
Cell anchorOf(const Scenario& scenario, Item item);

}  // namespace pincer::editor
