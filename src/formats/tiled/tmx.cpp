// Tiled's XML format. pugixml expands no entities of a document's own, and opens no other file.
#include <fmt/core.h>

#include <pugixml.hpp>

#include "base/unicode.hpp"
#include "formats/tiled/builder.hpp"
#include "formats/tiled/tile_data.hpp"

namespace pincer::tiled {
namespace {

Fields fieldsOf(pugi::xml_node element) {
  return [element](const char* name) -> std::optional<std::string> {
    const pugi::xml_attribute attribute = element.attribute(name);
    if (attribute.empty()) return std::nullopt;
    return attribute.value();
  };
}

/// A comment splits an element's text into several nodes.
std::string textIn(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element.children()) text += child.value();
  return text;
}

struct Encoding {
  std::string_view name;
  std::string_view compression;
};

void readTiles(Chunk& chunk, pugi::xml_node holder, Encoding encoding) {
  if (encoding.name == "csv") {
    addCsvTiles(chunk, textIn(holder));
  } else if (encoding.name == "base64") {
    addBase64Tiles(chunk, textIn(holder), encoding.compression);
  } else if (encoding.name.empty()) {
    for (const pugi::xml_node tile : holder.children("tile")) {
      addTile(chunk, tile.attribute("gid").as_string("0"));
    }
  } else {
    throw ImportError(fmt::format("Its encoding is '{}', and not csv or base64.", shortened(encoding.name)));
  }
  requireAllTiles(chunk);
}

void readLayer(Builder& builder, pugi::xml_node layer) {
  const pugi::xml_node data = layer.child("data");
  const Encoding encoding{data.attribute("encoding").value(), data.attribute("compression").value()};
  if (!builder.infinite()) return readTiles(builder.addChunk(fieldsOf(layer)), data, encoding);
  if (!data.text().empty() || !data.child("tile").empty()) {
    throw ImportError("The map is infinite, but this layer is not in chunks.");
  }
  for (const pugi::xml_node chunk : data.children("chunk")) {
    readTiles(builder.addChunk(fieldsOf(chunk)), chunk, encoding);
  }
}

void readLayers(Builder& builder, pugi::xml_node parent) {
  for (const pugi::xml_node child : parent.children()) {
    const std::string_view kind = child.name();
    const std::string_view name = child.attribute("name").value();
    if (kind == "group") builder.addGroup(name, [&] { readLayers(builder, child); });
    if (kind == "layer") builder.addLayer(name, [&] { readLayer(builder, child); });
  }
}

}  // namespace

TiledMap readTmx(std::string_view text) {
  requireFewNodes(text, "<=");
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (!parsed) {
    throw syntaxError(text, parsed.offset,
                      fmt::format("This is not valid XML: {}.", folded(parsed.description())));
  }
  const pugi::xml_node map = document.document_element();
  const std::string_view kind = map.name();
  if (kind == "tileset") throw ImportError("This is a tileset. Open the map that uses it.");
  if (kind != "map") {
    throw ImportError(fmt::format("This XML is not a Tiled map: it begins with <{}>.", shortened(kind)));
  }
  Builder builder(fieldsOf(map));
  readLayers(builder, map);
  return std::move(builder).finish();
}

}  // namespace pincer::tiled
