#pragma once

#include "editor/workspace.hpp"
#include "scenario/limits.hpp"

namespace pincer::editor {

/// The next seed.
inline void askForAnotherTake(Change& change) {
  change.scenario.seed = change.scenario.seed % limits::kNumber + 1;
}

}  // namespace pincer::editor
