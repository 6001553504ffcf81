#include "base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <new>
#include <numeric>
#include <vector>

namespace pincer {
namespace {

const utf8proc_uint8_t* bytesOf(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  std::u32string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const char32_t first = bytesOf(bytes)[at];
    const char32_t second = bytesOf(bytes)[at + 1];
    const char32_t unit = bigEndian ? first << 8 | second : second << 8 | first;
    if (unit >> 10 == 0x37 && !text.empty() && text.back() >> 10 == 0x36) {
      text.back() = 0x10000 + ((text.back() & 0x3FF) << 10 | (unit & 0x3FF));
    } else {
      text += unit;
    }
  }
  if (bytes.size() % 2 != 0) text += kNotText;
  return encodeUtf8(text);
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::u32string_view from, std::u32string_view to) {
  std::vector<std::size_t> older(to.size() + 1);
  std::vector<std::size_t> old(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::u32string decodeUtf8(std::string_view bytes) {
  std::u32string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    utf8proc_int32_t letter = 0;
    const auto length = utf8proc_iterate(bytesOf(bytes), std::ssize(bytes), &letter);
    text += length > 0 ? static_cast<char32_t>(letter) : kNotText;
    bytes.remove_prefix(length > 0 ? length : 1);
  }
  return text;
}

std::string encodeUtf8(std::u32string_view text) {
  std::string bytes;
  for (const char32_t letter : text) {
    if (letter < 0x80) {
      bytes += static_cast<char>(letter);
      continue;
    }
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), encoded.data());
    bytes.append(encoded.begin(), encoded.begin() + length);
  }
  return bytes;
}

std::string toUtf8(std::string_view fileBytes) {
  if (fileBytes.starts_with("\xEF\xBB\xBF")) return std::string(fileBytes.substr(3));
  if (fileBytes.starts_with("\xFF\xFE")) return fromUtf16(fileBytes.substr(2), false);
  if (fileBytes.starts_with("\xFE\xFF")) return fromUtf16(fileBytes.substr(2), true);
  return std::string(fileBytes);
}

bool isSpace(char32_t letter) {
  if (letter < 0x80) return letter == ' ' || (letter >= '\t' && letter <= '\r');
  return letter == 0x200B || letter == 0xFEFF ||
         utf8proc_category(static_cast<utf8proc_int32_t>(letter)) == UTF8PROC_CATEGORY_ZS;
}

bool isControl(char32_t letter) {
  return (letter < 0x20 && !isSpace(letter)) || (letter >= 0x7F && letter < 0xA0) ||
         (letter >= 0x2028 && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

std::u32string_view trimmed(std::u32string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string folded(std::string_view text) {
  std::string result(text);
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
    for (char& letter : result) letter = static_cast<char>(std::tolower(letter));
    return result;
  }
  // Ordering a pile of accents takes quadratic time, and no name is this long.
  constexpr std::size_t kLongestFolded = 1000;
  if (text.size() > kLongestFolded) return result;
  // utf8proc_map would size its buffer by counting from a null pointer.
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
  std::vector<utf8proc_int32_t> letters(4 * text.size() + 1);
  const auto count =
      utf8proc_decompose(bytesOf(text), std::ssize(text), letters.data(), std::ssize(letters) - 1, kOptions);
  const auto length =
      count >= 0 && count < std::ssize(letters) ? utf8proc_reencode(letters.data(), count, kOptions) : -1;
  if (length >= 0) result.assign(reinterpret_cast<const char*>(letters.data()), length);
  return result;
}

std::string printable(std::string_view text) {
  std::u32string letters = decodeUtf8(text);
  for (char32_t& letter : letters) {
    if (isSpace(letter)) letter = ' ';
    if (isControl(letter) || letter == kNotText) letter = 0xFFFD;
  }
  return encodeUtf8(letters);
}

int displayWidth(std::u32string_view text) {
  int width = 0;
  for (const char32_t letter : text) width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(letter));
  return width;
}

std::optional<std::string> nearestSpelling(std::string_view word, std::span<const std::string> candidates) {
  const std::u32string typed = decodeUtf8(folded(word));
  // A hint is not worth a wait.
  constexpr std::size_t kMostComparisons = 2'000'000;
  if (candidates.size() * (typed.size() + 8) * (typed.size() + 8) > kMostComparisons) return std::nullopt;
  std::size_t best = std::min<std::size_t>(1 + typed.size() / 4, 3) + 1;
  std::optional<std::string> nearest;
  for (const std::string& candidate : candidates) {
    const std::u32string known = decodeUtf8(folded(candidate));
    if (std::abs(std::ssize(known) - std::ssize(typed)) >= static_cast<int>(best)) continue;
    if (const std::size_t distance = editDistance(typed, known); distance < best) {
      best = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace pincer
