#include "formats/tiled/tile_data.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <new>
#include <span>

namespace pincer::tiled {
namespace {

/// The top four bits flip and turn the tile.
constexpr std::uint32_t kIdBits = 0x0FFFFFFF;
constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::vector<Bytef> fromBase64(std::string_view text) {
  std::vector<Bytef> bytes;
  unsigned pending = 0;
  int bits = 0;
  for (const char letter : text) {
    if (std::string_view("= \t\r\n").find(letter) != std::string_view::npos) continue;
    const std::size_t digit = kBase64Digits.find(letter);
    if (digit == std::string_view::npos) {
      throw ImportError(fmt::format("'{}' has no place in Base64 data.", shortened({&letter, 1})));
    }
    pending = pending << 6 | static_cast<unsigned>(digit);
    bits += 6;
    if (bits >= 8) bytes.push_back(static_cast<Bytef>(pending >> (bits -= 8)));
  }
  return bytes;
}

void addLittleEndianTiles(Chunk& chunk, std::span<const Bytef> bytes) {
  if (bytes.size() % 4 != 0) throw ImportError("Its data ends in the middle of a tile.");
  for (std::size_t at = 0; at < bytes.size(); at += 4) {
    addTile(chunk, bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16 | std::uint32_t{bytes[at + 3]} << 24);
  }
}

/// Piece by piece, so that data which unpacks to more than the chunk holds is refused at once.
void addCompressedTiles(Chunk& chunk, std::span<const Bytef> bytes) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = bytes.data();
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::array<Bytef, 16384> piece{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = piece.data();
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_STREAM_END && (status != Z_OK || stream.avail_out != 0)) {
      throw ImportError("Its compressed data is damaged or cut short. Save the map again in Tiled.");
    }
    addLittleEndianTiles(chunk, std::span(piece).first(piece.size() - stream.avail_out));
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
  if (compression.empty()) return addLittleEndianTiles(chunk, fromBase64(text));
  if (compression == "zlib" || compression == "gzip") return addCompressedTiles(chunk, fromBase64(text));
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
