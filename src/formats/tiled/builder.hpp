// Gathers a map's layers for both of Tiled's formats, and keeps them within the limits in docs/files.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/import_error.hpp"
#include "formats/tiled/tiled_map.hpp"

namespace pincer::tiled {

/// Gives a field of a map, layer or chunk as text, or none if it is missing.
using Fields = std::function<std::optional<std::string>(const char* name)>;

/// Refuses text with so many `marks`, each of which begins a node, that its parsed tree would not fit in
/// memory.
void requireFewNodes(std::string_view text, std::string_view marks);

/// Everything here throws ImportError.
class Builder {
 public:
  explicit Builder(const Fields& map);

  void addGroup(std::string_view name, const std::function<void()>& addMembers);
  /// Errors from `addChunks` get the layer's name.
  void addLayer(std::string_view name, const std::function<void()>& addChunks);
  /// Adds a chunk to the last layer, for the caller to fill. A finite map's layer is its own chunk.
  Chunk& addChunk(const Fields& chunk);

  [[nodiscard]] bool infinite() const { return infinite_; }
  TiledMap finish() &&;

 private:
  TiledMap map_;
  bool infinite_ = false;
  std::string groups_;
  int depth_ = 0;
  std::size_t cells_ = 0;
};

/// For a file that cannot be parsed there. It names what a word processor may have done to it.
ImportError syntaxError(std::string_view text, std::size_t offset, const std::string& cause);

}  // namespace pincer::tiled
