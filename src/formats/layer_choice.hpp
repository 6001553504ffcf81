#pragma once

#include <string>
#include <vector>

namespace pincer {

/// A tile layer, as it is offered to the user.
struct LayerSummary {
  std::string name;
  int tiles = 0;           ///< Filled ones.
  bool suggested = false;  ///< At most one is.

  bool operator==(const LayerSummary&) const = default;
};

struct LayerChoice {
  std::vector<std::string> names;  ///< None stands for the suggested layer.
  bool invert = false;             ///< Their tiles are the floor, and not the walls.
};

}  // namespace pincer
