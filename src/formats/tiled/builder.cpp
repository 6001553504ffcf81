#include "formats/tiled/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/unicode.hpp"
#include "scenario/limits.hpp"

namespace pincer::tiled {
namespace {

constexpr int kMostNodes = 3'000'000;
constexpr int kMostDepth = 32;
constexpr std::size_t kMostLayers = 1000;
/// Eight layers of the largest map. A small compressed file could otherwise ask for any number.
constexpr std::size_t kMostCells = std::size_t{8} * limits::kMapSide * limits::kMapSide;

int readWhole(const Fields& fields, const char* name, int least, int most,
              std::optional<int> ifMissing = {}) {
  const std::optional<std::string> text = fields(name);
  if (!text && ifMissing) return *ifMissing;
  if (!text) throw ImportError(fmt::format("The {} is missing.", name));
  const char* end = text->data() + text->size();
  int value = 0;
  const auto [stop, failure] = std::from_chars(text->data(), end, value);
  if (stop != end || failure != std::errc{} || value < least || value > most) {
    throw ImportError(fmt::format("The {} must be a whole number from {} to {}, not '{}'.", name, least, most,
                                  shortened(*text)));
  }
  return value;
}

std::string shownName(std::string_view name) {
  const std::string shown = encodeUtf8(trimmed(decodeUtf8(shortened(name, limits::kNameLetters))));
  return shown.empty() ? "Unnamed" : shown;
}

/// The later ones get a number that is no other layer's own name.
void tellNamesApart(std::vector<Layer>& layers) {
  std::set<std::string> taken;
  std::vector<Layer*> repeats;
  for (Layer& layer : layers) {
    if (!taken.insert(layer.name).second) repeats.push_back(&layer);
  }
  for (Layer* layer : repeats) {
    const std::string plain = layer->name;
    for (int number = 2; !taken.insert(layer->name).second; ++number) {
      layer->name = fmt::format("{} ({})", plain, number);
    }
  }
}

Box boxAroundTiles(const std::vector<Layer>& layers) {
  Box box;
  for (const Layer& layer : layers) {
    layer.forEachTile([&](Cell cell) {
      if (box.empty()) box = {cell, cell};
      box = {{std::min(box.low.x, cell.x), std::min(box.low.y, cell.y)},
             {std::max(box.high.x, cell.x), std::max(box.high.y, cell.y)}};
    });
  }
  if (box.empty()) throw ImportError("This infinite map has no tiles, and so no size. Paint some in Tiled.");
  const Cell size = box.high - box.low + Cell{1, 1};
  if (std::max(size.x, size.y) > limits::kMapSide) {
    throw ImportError(
        fmt::format("The tiles spread over {} by {} cells. Crop the map: a side has at most {}.", size.x,
                    size.y, limits::kMapSide));
  }
  return box;
}

}  // namespace

void requireFewNodes(std::string_view text, std::string_view marks) {
  std::ptrdiff_t nodes = 0;
  for (const char mark : marks) nodes += std::ranges::count(text, mark);
  if (nodes > kMostNodes) {
    throw ImportError(
        "This file has too many parts. Remove its objects, or save its layers as CSV or Base64.");
  }
}

Builder::Builder(const Fields& map) {
  if (const std::string orientation = map("orientation").value_or("orthogonal");
      orientation != "orthogonal") {
    throw ImportError(
        fmt::format("This map is {}. Pincer reads only orthogonal maps.", shortened(orientation)));
  }
  const std::string infinite = map("infinite").value_or("0");
  infinite_ = infinite == "1" || infinite == "true";
  if (infinite_) return;
  map_.extent.high = {readWhole(map, "width", 1, limits::kMapSide) - 1,
                      readWhole(map, "height", 1, limits::kMapSide) - 1};
}

void Builder::addGroup(std::string_view name, const std::function<void()>& addMembers) {
  if (++depth_ > kMostDepth) {
    throw ImportError(fmt::format("Groups are nested more than {} deep.", kMostDepth));
  }
  const std::size_t outer = groups_.size();
  groups_ += shownName(name) + '/';
  addMembers();
  groups_.resize(outer);
  --depth_;
}

void Builder::addLayer(std::string_view name, const std::function<void()>& addChunks) {
  if (map_.layers.size() == kMostLayers) {
    throw ImportError(fmt::format("There are more than {} tile layers.", kMostLayers));
  }
  map_.layers.push_back({groups_ + shownName(name), {}});
  try {
    addChunks();
  } catch (const ImportError& error) {
    throw ImportError(fmt::format("Layer '{}': {}", map_.layers.back().name, error.what()));
  }
}

Chunk& Builder::addChunk(const Fields& chunk) {
  Chunk added;
  if (infinite_) {
    added = {{readWhole(chunk, "x", -limits::kNumber, limits::kNumber),
              readWhole(chunk, "y", -limits::kNumber, limits::kNumber)},
             readWhole(chunk, "width", 1, limits::kMapSide),
             readWhole(chunk, "height", 1, limits::kMapSide)};
  } else {
    added.width = readWhole(chunk, "width", 1, limits::kMapSide, map_.extent.high.x + 1);
    added.height = readWhole(chunk, "height", 1, limits::kMapSide, map_.extent.high.y + 1);
    if (Cell{added.width - 1, added.height - 1} != map_.extent.high) {
      throw ImportError(fmt::format("It is {} by {} cells, but the map is {} by {}.", added.width,
                                    added.height, map_.extent.high.x + 1, map_.extent.high.y + 1));
    }
  }
  cells_ += added.size();
  if (cells_ > kMostCells) {
    throw ImportError(
        fmt::format("The layers have more than {} million cells together. Remove some in Tiled.",
                    kMostCells / 1'000'000));
  }
  return map_.layers.back().chunks.emplace_back(std::move(added));
}

TiledMap Builder::finish() && {
  if (map_.layers.empty()) {
    throw ImportError(
        "This map has no tile layer. Paint the walls as tiles: objects and images are not read.");
  }
  tellNamesApart(map_.layers);
  if (infinite_) map_.extent = boxAroundTiles(map_.layers);
  return std::move(map_);
}

ImportError syntaxError(std::string_view text, std::size_t offset, const std::string& cause) {
  const std::size_t line = text.rfind('\n', offset) + 1;
  const std::u32string near = decodeUtf8(text.substr(std::min(line, text.size()), 1000));
  const bool typeset = near.substr(0, near.find('\n')).find_first_of(U"“”‘’\u00A0") != std::u32string::npos;
  return ImportError::atByte(
      text, offset,
      cause + (typeset ? " This line has curly quotes or non-breaking spaces; write plain ones." : ""));
}

}  // namespace pincer::tiled
