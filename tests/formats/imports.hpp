#pragma once

#include <string>
#include <string_view>

#include "formats/import.hpp"
#include "support/scenes.hpp"

namespace pincer::test {

/// The rows of the imported map, joined by '/', or the error's message.
inline std::string imported(std::string_view bytes, const LayerChoice& choice = {},
                            std::string_view name = "") {
  try {
    const Map map = parsed(importFile(name, bytes, choice)).map;
    std::string rows;
    for (int y = 0; y < map.height; ++y) {
      if (y > 0) rows += '/';
      for (int x = 0; x < map.width; ++x) rows += map.walkable({x, y}) ? '.' : '#';
    }
    return rows;
  } catch (const ImportError& error) {
    return error.what();
  }
}

inline std::string utf16(std::u16string_view text, bool bigEndian = false) {
  std::string bytes;
  for (const char16_t letter : u'\uFEFF' + std::u16string(text)) {
    bytes += static_cast<char>(bigEndian ? letter >> 8 : letter);
    bytes += static_cast<char>(bigEndian ? letter : letter >> 8);
  }
  return bytes;
}

}  // namespace pincer::test
