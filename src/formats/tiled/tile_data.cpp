#include "formats/tiled/tile_data.hpp"

#include <fmt/core.h>

#include <charconv>
#include <string>
#include <utility>

#include "base/base64.hpp"
#include "base/compression.hpp"

namespace pincer::tiled {
namespace {

/// The top four bits flip and turn the tile.
constexpr std::uint32_t kIdBits = 0x0FFFFFFF;

std::string bytesInBase64(std::string_view text) {
  std::string digits;
  for (const char letter : text) {
    if (isBase64Digit(letter, Base64::Standard)) {
      digits += letter;
    } else if (std::string_view("= \t\r\n").find(letter) == std::string_view::npos) {
      throw ImportError(fmt::format("'{}' has no place in Base64 data.", shortened({&letter, 1})));
    }
  }
  return fromBase64(std::move(digits), Base64::Standard);
}

void addLittleEndianTiles(Chunk& chunk, std::string_view bytes) {
  if (bytes.size() % 4 != 0) throw ImportError("Its data ends in the middle of a tile.");
  const auto byte = [&](std::size_t at) { return std::uint32_t{static_cast<unsigned char>(bytes[at])}; };
  for (std::size_t at = 0; at < bytes.size(); at += 4) {
    addTile(chunk, byte(at) | byte(at + 1) << 8 | byte(at + 2) << 16 | byte(at + 3) << 24);
  }
}

/// Data which unpacks to more than the chunk holds is refused at the first piece too many.
void addCompressedTiles(Chunk& chunk, std::string_view bytes) {
  static_assert(Inflater::kPieceBytes % 4 == 0, "A piece holds whole tiles.");
  Inflater inflater(bytes, Inflater::Header::ZlibOrGzip);
  while (inflater.state() == Inflater::State::More) {
    const std::string_view piece = inflater.next();
    if (inflater.state() == Inflater::State::CutShort || inflater.state() == Inflater::State::Damaged) {
      throw ImportError("Its compressed data is damaged or cut short. Save the map again in Tiled.");
    }
    addLittleEndianTiles(chunk, piece);
  }
}

}  // namespace

void addTile(Chunk& chunk, std::uint32_t id) {
  if (chunk.filled.size() == chunk.size()) {
    throw ImportError(
        fmt::format("Its data has more tiles than fit in {} by {} cells.", chunk.width, chunk.height));
  }
  chunk.filled.push_back((id & kIdBits) != 0);
}

void addTile(Chunk& chunk, std::string_view digits) {
  std::uint32_t id = 0;
  const auto [stop, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), id);
  if (stop != digits.data() + digits.size() || failure != std::errc{}) {
    const int index = static_cast<int>(chunk.filled.size());
    const Cell cell = chunk.origin + Cell{index % chunk.width, index / chunk.width};
    throw ImportError(
        fmt::format("'{}' at cell {},{} is not a tile's number.", shortened(digits), cell.x, cell.y));
  }
  addTile(chunk, id);
}

void addCsvTiles(Chunk& chunk, std::string_view text) {
  constexpr std::string_view kSeparators = ", \t\r\n";
  for (std::size_t at = text.find_first_not_of(kSeparators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(kSeparators, at);
    addTile(chunk, text.substr(at, end - at));
    at = text.find_first_not_of(kSeparators, end);
  }
}

void addBase64Tiles(Chunk& chunk, std::string_view text, std::string_view compression) {
  if (compression.empty()) return addLittleEndianTiles(chunk, bytesInBase64(text));
  if (compression == "zlib" || compression == "gzip") return addCompressedTiles(chunk, bytesInBase64(text));
  throw ImportError(fmt::format(
      "It is compressed with {}, which Pincer does not read. In Tiled's Map Properties, set the Tile "
      "Layer Format to CSV, zlib or gzip.",
      shortened(compression)));
}

void requireAllTiles(const Chunk& chunk) {
  if (chunk.filled.size() == chunk.size()) return;
  throw ImportError(fmt::format("Its data ends after {} of the {} tiles that fill {} by {} cells.",
                                chunk.filled.size(), chunk.size(), chunk.width, chunk.height));
}

}  // namespace pincer::tiled
