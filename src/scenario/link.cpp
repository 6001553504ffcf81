#include "scenario/link.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <memory>
#include <new>
#include <vector>

#include "base/unicode.hpp"
#include "scenario/limits.hpp"

namespace pincer {
namespace {

using Bytes = std::vector<Bytef>;

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr const char* kCut = "This link is cut short. Ask for it again, and copy it to its very end.";
constexpr const char* kDamaged =
    "This link is damaged: some of its letters are changed or missing. Ask for it again.";

std::string unescaped(std::string_view link) {
  std::string plain;
  for (std::size_t at = 0; at < link.size(); ++at) {
    auto letter = static_cast<unsigned char>(link[at]);
    if (letter == '%' && at + 2 < link.size()) {
      const std::string_view hex = link.substr(at + 1, 2);
      unsigned char escaped = 0;
      if (std::from_chars(hex.data(), hex.data() + hex.size(), escaped, 16).ptr == hex.data() + hex.size()) {
        letter = escaped;
        at += 2;
      }
    }
    if (std::isspace(letter) == 0) plain += static_cast<char>(letter);
  }
  return plain;
}

/// The value of a one-letter key in the fragment. It is empty if the link ends at the key.
std::optional<std::string> payloadOf(std::string_view link, char key) {
  const std::string plain = unescaped(link);
  const std::size_t hash = plain.find('#');
  const std::string pairs = hash == std::string::npos ? "" : '&' + plain.substr(hash + 1);
  const std::size_t at = pairs.find(std::string{'&', key, '='});
  if (at != std::string::npos) return pairs.substr(at + 3, pairs.find('&', at + 3) - at - 3);
  return pairs.ends_with(std::string{'&', key}) ? std::optional("") : std::nullopt;
}

Bytes fromBase64(std::string_view text) {
  Bytes bytes;
  unsigned pending = 0;
  int bits = 0;
  for (const char letter : text) {
    pending = pending << 6 | static_cast<unsigned>(kDigits.find(letter));
    bits += 6;
    if (bits >= 8) bytes.push_back(static_cast<Bytef>(pending >> (bits -= 8)));
  }
  return bytes;
}

std::string toBase64(const Bytes& bytes) {
  std::string text;
  unsigned pending = 0;
  int bits = 0;
  for (const Bytef byte : bytes) {
    pending = pending << 8 | byte;
    for (bits += 8; bits >= 6; bits -= 6) text += kDigits[pending >> (bits - 6) & 63];
  }
  if (bits > 0) text += kDigits[pending << (6 - bits) & 63];
  return text;
}

std::string inflated(const Bytes& bytes, const char* ifIncomplete) {
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = bytes.data();
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string text;
  std::array<Bytef, 16384> piece{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = piece.data();
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw LinkError(ifIncomplete);
    if (status != Z_OK && status != Z_STREAM_END) throw LinkError(kDamaged);
    text.append(piece.begin(), piece.end() - stream.avail_out);
    if (text.size() > limits::kTextBytes) {
      throw LinkError(
          fmt::format("This link unpacks to more than {} MB, which is too large.", limits::kTextBytes >> 20));
    }
  }
  return text;
}

std::string packed(std::string_view text, int strategy = Z_DEFAULT_STRATEGY) {
  constexpr int kUsualMemory = 8;
  // The page packs each edit of a large map while it plays, and no chat takes such a link anyway.
  constexpr std::size_t kLongestAtBest = 100'000;
  constexpr int kQuickLevel = 5;
  const int level = text.size() > kLongestAtBest ? kQuickLevel : Z_BEST_COMPRESSION;
  z_stream stream{};
  if (deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS, kUsualMemory, strategy) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, deflateEnd);
  Bytes bytes(deflateBound(&stream, text.size()));
  stream.next_in = reinterpret_cast<const Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) throw std::bad_alloc();
  bytes.resize(stream.total_out);
  return toBase64(bytes);
}

std::string unpacked(const std::string& payload) {
  // Whatever follows a stream whose checksum holds is the punctuation of the message around the link.
  const std::size_t end = payload.find_first_not_of(kDigits);
  const bool interrupted = payload.find_first_of(kDigits, end) != std::string::npos;
  return inflated(fromBase64(payload.substr(0, end)), interrupted ? kDamaged : kCut);
}

}  // namespace

std::string encodeLink(std::string_view text, std::string_view planSteps) {
  // A crowd's steps are mostly runs of one digit. Looking only for those packed a million of them as tightly,
  // in a thirtieth of the time.
  constexpr std::size_t kManySteps = 100'000;
  const int strategy = planSteps.size() > kManySteps ? Z_RLE : Z_DEFAULT_STRATEGY;
  return "#s=" + packed(text) + (planSteps.empty() ? "" : "&p=" + packed(planSteps, strategy));
}

std::optional<std::string> decodeLinkPart(std::string_view link, char key) {
  const std::optional<std::string> payload = payloadOf(link, key);
  return payload ? std::optional(unpacked(*payload)) : std::nullopt;
}

std::string decodeLink(std::string_view link) {
  const std::optional<std::string> payload = payloadOf(link, 's');
  if (!payload) throw LinkError("This link holds no scenario: its #s= part is missing or damaged.");
  const std::string text = unpacked(*payload);
  if (decodeUtf8(text).find(kNotText) != std::u32string::npos) {
    throw LinkError("This link does not hold UTF-8 text. Make it again with Share or with pincer link.");
  }
  return toUtf8(text);
}

bool looksLikeLink(std::string_view text) {
  const std::string plain = unescaped(text);
  return plain.starts_with('#') || plain.starts_with("http://") || plain.starts_with("https://") ||
         plain.find("#s=") != std::string::npos;
}

}  // namespace pincer
