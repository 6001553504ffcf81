// The grid maps of the Moving AI benchmarks: https://movingai.com/benchmarks/formats.html
#pragma once

#include <string_view>

#include "formats/import_error.hpp"
#include "grid/map.hpp"

namespace pincer {

/// Takes the file's bytes, in UTF-8 or UTF-16. Throws ImportError.
Map readMovingAiMap(std::string_view bytes);

/// Whether the UTF-8 text begins with a line of that format's header.
bool looksLikeMovingAiMap(std::string_view text);

}  // namespace pincer
