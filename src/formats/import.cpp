#include "formats/import.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "formats/file_kind.hpp"
#include "formats/moving_ai_map.hpp"
#include "formats/tiled/walls.hpp"
#include "scenario/limits.hpp"
#include "scenario/link.hpp"
#include "scenario/text/tokens.hpp"
#include "scenario/writer.hpp"

namespace pincer {
namespace {

std::string textOf(std::string_view bytes) {
  if (bytes.size() > limits::kTextBytes) {
    throw ImportError(fmt::format("The file is longer than {} MB.", limits::kTextBytes >> 20));
  }
  return toUtf8(bytes);
}

void requireUtf8(std::string_view text) {
  const std::u32string letters = decodeUtf8(text);
  const std::size_t fault = letters.find(kNotText);
  if (fault == std::u32string::npos) return;
  throw ImportError::atByte(text, encodeUtf8(std::u32string_view(letters).substr(0, fault)).size(),
                            "This is not UTF-8 text. Save the file again with the encoding UTF-8.");
}

/// A title cannot hold double quotes once it needs them around it.
std::string titleFor(std::string_view fileName) {
  std::u32string letters = decodeUtf8(shortened(stemOf(fileName), limits::kNameLetters));
  std::ranges::replace_if(letters, text::isDoubleQuote, U'\'');
  return encodeUtf8(trimmed(letters));
}

std::string textInLink(std::string_view link) {
  try {
    return decodeLink(link);
  } catch (const LinkError& error) {
    throw ImportError(error.what());
  }
}

}  // namespace

std::string scenarioAround(Map map, std::string_view fileName) {
  return writeScenario({.title = titleFor(fileName), .map = std::move(map)});
}

std::vector<LayerSummary> listLayers(std::string_view bytes, std::string_view fileName) {
  const std::string text = textOf(bytes);
  switch (kindOf(fileName, text)) {
    case FileKind::TiledJson: return tiled::summarise(tiled::readTmj(text));
    case FileKind::TiledXml: return tiled::summarise(tiled::readTmx(text));
    default: return {};
  }
}

std::string importFile(std::string_view fileName, std::string_view bytes, const LayerChoice& choice) {
  std::string text = textOf(bytes);
  switch (kindOf(fileName, text)) {
    case FileKind::Scenario: requireUtf8(text); return text;
    case FileKind::Link: return textInLink(text);
    case FileKind::MovingAiMap: return scenarioAround(readMovingAiMap(text), fileName);
    case FileKind::TiledJson: return scenarioAround(tiled::groundOf(tiled::readTmj(text), choice), fileName);
    case FileKind::TiledXml: return scenarioAround(tiled::groundOf(tiled::readTmx(text), choice), fileName);
    case FileKind::MovingAiScen:
      throw ImportError("This is a list of starts and goals (.scen), which needs its map too.");
    case FileKind::Solution: throw ImportError("This is a solver's solution, which needs its map too.");
    case FileKind::Binary: break;
  }
  throw ImportError(
      "This is not UTF-8 text. Pincer reads scenarios (.pincer), Moving AI maps (.map) and Tiled maps (.tmj, "
      ".tmx).");
}

}  // namespace pincer
