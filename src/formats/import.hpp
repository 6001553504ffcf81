// Turns any file that Pincer reads into a scenario's text. docs/files.md lists the formats.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/import_error.hpp"
#include "formats/layer_choice.hpp"
#include "grid/map.hpp"

namespace pincer {

/// The text of a scenario without units, named after the file.
std::string scenarioAround(Map map, std::string_view fileName);

/// The tile layers of a Tiled map, and none for any other file. Throws ImportError.
std::vector<LayerSummary> listLayers(std::string_view bytes, std::string_view fileName = {});

/// A map becomes a scenario without errors, named after the file. A scenario, even one with errors, comes
/// back as it is but in UTF-8, and a link as the text inside it. Only Tiled maps heed `choice`. Throws
/// ImportError.
std::string importFile(std::string_view fileName, std::string_view bytes, const LayerChoice& choice = {});

}  // namespace pincer
