#include "formats/tiled/walls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace pincer::tiled {
namespace {

constexpr std::array<std::string_view, 4> kWallStems = {"wall", "colli", "obstacle", "block"};

/// In lower case. "noCollision_2" has the words "no" and "collision".
std::vector<std::string> wordsOf(std::string_view name) {
  std::vector<std::string> words;
  unsigned char previous = ' ';
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) != 0) {
      const bool hump = std::islower(previous) != 0 && std::isupper(letter) != 0;
      if (std::isalpha(previous) == 0 || hump) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(letter));
    }
    previous = letter;
  }
  return words;
}

std::string_view withoutGroups(std::string_view name) {
  return name.substr(name.rfind('/') + 1);
}

bool mentionsWalls(std::string_view name) {
  bool found = false;
  for (const std::string& word : wordsOf(name)) {
    if (word == "no" || word == "non" || word == "not") return false;
    found |= std::ranges::any_of(kWallStems, [&](std::string_view stem) { return word.starts_with(stem); });
  }
  return found;
}

/// "Walls" outranks "Wall shadows", which outranks "Ground", which outranks an empty layer.
int rankOf(const LayerSummary& layer) {
  if (layer.tiles == 0) return 0;
  if (!mentionsWalls(layer.name)) return 1;
  const std::string_view own = withoutGroups(layer.name);
  return mentionsWalls(own) && wordsOf(own).size() == 1 ? 3 : 2;
}

[[noreturn]] void failListing(const TiledMap& map, const std::string& cause) {
  std::string list;
  for (const LayerSummary& layer : summarise(map)) {
    list += fmt::format("{}'{}' ({})", list.empty() ? "" : ", ", layer.name, counted(layer.tiles, "tile"));
  }
  throw LayerChoiceError(fmt::format("{} The tile layers are {}.", cause, list));
}

/// Case and groups may be left out where only one layer then fits.
std::size_t layerNamed(const TiledMap& map, const std::string& name) {
  std::vector<std::size_t> fitting;
  const std::string key = folded(name);
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    if (map.layers[index].name == name) return index;
    if (('/' + folded(map.layers[index].name)).ends_with('/' + key)) fitting.push_back(index);
  }
  if (fitting.size() == 1) return fitting[0];
  failListing(map, fmt::format("{} is named '{}'.", fitting.empty() ? "No tile layer" : "More than one layer",
                               shortened(name, 100)));
}

std::set<std::size_t> chosenLayers(const TiledMap& map, const LayerChoice& choice) {
  std::set<std::size_t> chosen;
  for (const std::string& name : choice.names) chosen.insert(layerNamed(map, name));
  if (!chosen.empty()) return chosen;
  const std::vector<LayerSummary> layers = summarise(map);
  const auto suggested = std::ranges::find_if(layers, &LayerSummary::suggested);
  if (suggested == layers.end()) {
    failListing(map, fmt::format("Choose the layers that hold the {}.", choice.invert ? "floor" : "walls"));
  }
  return {static_cast<std::size_t>(suggested - layers.begin())};
}

}  // namespace

std::vector<LayerSummary> summarise(const TiledMap& map) {
  std::vector<LayerSummary> layers;
  std::vector<int> ranks;
  for (const Layer& layer : map.layers) {
    LayerSummary& summary = layers.emplace_back(LayerSummary{layer.name});
    layer.forEachTile([&](Cell) { ++summary.tiles; });
    ranks.push_back(rankOf(summary));
  }
  const auto best = std::ranges::max_element(ranks);
  if (layers.size() == 1 || (std::ranges::count(ranks, *best) == 1 && *best > 1)) {
    layers[best - ranks.begin()].suggested = true;
  }
  return layers;
}

Map groundOf(const TiledMap& map, const LayerChoice& choice) {
  const Cell size = map.extent.high - map.extent.low + Cell{1, 1};
  Map result{size.x, size.y, std::vector(size.x * size.y, choice.invert ? Map::kWall : Map::kFloor)};
  for (const std::size_t index : chosenLayers(map, choice)) {
    map.layers[index].forEachTile([&](Cell tile) {
      const Cell cell = tile - map.extent.low;
      result.ground[cell.y * size.x + cell.x] = choice.invert ? Map::kFloor : Map::kWall;
    });
  }
  return result;
}

}  // namespace pincer::tiled
