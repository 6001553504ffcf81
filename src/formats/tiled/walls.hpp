// Nothing in a Tiled map says where one can walk, so the user picks the layers.
#pragma once

#include <vector>

#include "formats/layer_choice.hpp"
#include "formats/tiled/tiled_map.hpp"

namespace pincer::tiled {

std::vector<LayerSummary> summarise(const TiledMap& map);

/// Throws LayerChoiceError for an unknown name or if there is none to go by.
Map groundOf(const TiledMap& map, const LayerChoice& choice);

}  // namespace pincer::tiled
