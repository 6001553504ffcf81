// Tiled's JSON format.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "formats/tiled/builder.hpp"
#include "formats/tiled/tile_data.hpp"

namespace pincer::tiled {
namespace {

using Json = nlohmann::json;

/// Rewrites each list of plain tile numbers as a string of the same length, so errors keep their places.
/// Parsed as a list, it would take twenty times the room of its text.
std::string withTilesAsCsv(std::string text) {
  constexpr std::string_view kKey = "\"data\"";
  for (std::size_t at = text.find(kKey); at != std::string::npos; at = text.find(kKey, at + 1)) {
    const std::size_t open = text.find_first_not_of(": \t\r\n", at + kKey.size());
    if (open == std::string::npos || text[open] != '[') continue;
    const std::size_t close = text.find_first_not_of("0,123456789 \t\r\n", open + 1);
    if (close == std::string::npos || text[close] != ']') continue;
    const std::span list(&text[open], close + 1 - open);
    if (std::ranges::find(list, ',') == list.end()) continue;
    std::ranges::replace_if(list, [](char letter) { return letter < ' '; }, ' ');
    list.front() = list.back() = '"';
  }
  return text;
}

Json parse(std::string_view text) {
  requireFewNodes(text, "{[\"");
  try {
    return Json::parse(withTilesAsCsv(std::string(text)), nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    std::string_view detail = error.what();
    const std::size_t dash = detail.find(" - ");
    detail = dash == std::string_view::npos ? "it is empty" : detail.substr(dash + 3);
    throw syntaxError(text, error.byte - 1,
                      fmt::format("This is not valid JSON: {}.", shortened(detail, 100)));
  } catch (const Json::out_of_range&) {
    throw ImportError("This is not valid JSON: it has a number that is too large.");
  }
}

/// Lists and objects are not written out, since that recurses as deep as they are nested.
std::string textOf(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_structured()) return value.is_array() ? "[…]" : "{…}";
  std::string text = value.dump();
  // Some tools write every number with a decimal point.
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

Fields fieldsOf(const Json& object) {
  return [&object](const char* name) -> std::optional<std::string> {
    const auto field = object.find(name);
    if (field == object.end() || field->is_null()) return std::nullopt;
    return textOf(*field);
  };
}

const Json::array_t& listIn(const Json& object, const char* name) {
  static const Json::array_t kNone;
  const auto field = object.find(name);
  if (field == object.end() || field->is_null()) return kNone;
  if (!field->is_array()) throw ImportError(fmt::format("\"{}\" must be a list.", name));
  return field->get_ref<const Json::array_t&>();
}

void readChunk(Builder& builder, const Json& layer, const Json& holder) {
  Chunk& chunk = builder.addChunk(fieldsOf(holder));
  if (const auto data = holder.find("data"); data != holder.end() && data->is_string()) {
    const auto& tiles = data->get_ref<const std::string&>();
    if (tiles.find(',') != std::string::npos) {
      addCsvTiles(chunk, tiles);
    } else {
      addBase64Tiles(chunk, tiles, fieldsOf(layer)("compression").value_or(""));
    }
  } else {
    for (const Json& tile : listIn(holder, "data")) {
      if (tile.is_number_unsigned() && tile.get<std::uint64_t>() <= UINT32_MAX) {
        addTile(chunk, tile.get<std::uint32_t>());
      } else {
        addTile(chunk, textOf(tile));
      }
    }
  }
  requireAllTiles(chunk);
}

void readLayers(Builder& builder, const Json& parent) {
  for (const Json& layer : listIn(parent, "layers")) {
    const Fields fields = fieldsOf(layer);
    const std::string name = fields("name").value_or("");
    const std::string type = fields("type").value_or("");
    if (type == "group") builder.addGroup(name, [&] { readLayers(builder, layer); });
    if (type == "group" || type == "objectgroup" || type == "imagelayer") continue;
    if (type != "tilelayer") {
      throw ImportError(
          fmt::format("Layer '{}': Its type is '{}', and not tilelayer, group, objectgroup or imagelayer.",
                      shortened(name), shortened(type)));
    }
    builder.addLayer(name, [&] {
      if (!builder.infinite()) return readChunk(builder, layer, layer);
      if (layer.contains("data")) throw ImportError("The map is infinite, but this layer is not in chunks.");
      for (const Json& chunk : listIn(layer, "chunks")) readChunk(builder, layer, chunk);
    });
  }
}

}  // namespace

TiledMap readTmj(std::string_view text) {
  const Json map = parse(text);
  if (fieldsOf(map)("type") == "tileset") throw ImportError("This is a tileset. Open the map that uses it.");
  if (!map.contains("layers")) throw ImportError("This JSON is not a Tiled map: it has no \"layers\".");
  Builder builder(fieldsOf(map));
  readLayers(builder, map);
  return std::move(builder).finish();
}

}  // namespace pincer::tiled
