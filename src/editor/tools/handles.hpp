#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/workspace.hpp"

namespace pincer::editor {

/// A knob on the map that reshapes the selected rule, area or route.
struct Handle {
  std::string name;
  Vec at;
  std::string caption;  ///< Its value, if it has one.
  /// Changes the scenario as it was when the handle was made, for a drag by this much.
  std::function<void(Scenario&, Vec)> drag;
};

/// `slack` is a handle's radius in cells, by which they are kept apart.
std::vector<Handle> handlesOf(const Workspace& workspace, float slack);

}  // namespace pincer::editor
