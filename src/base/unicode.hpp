#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pincer {

/// Stands in decoded text for each byte that was not valid.
inline constexpr char32_t kNotText = 0xFFFF;

std::u32string decodeUtf8(std::string_view bytes);
std::string encodeUtf8(std::u32string_view text);

/// A file's text as UTF-8 without a byte-order mark. UTF-16 is converted; other bytes pass unchanged.
std::string toUtf8(std::string_view fileBytes);

/// Includes non-breaking and zero-width spaces.
bool isSpace(char32_t letter);
/// Control characters other than spaces, and the marks that reorder text.
bool isControl(char32_t letter);
std::u32string_view trimmed(std::u32string_view text);

/// The form in which two names are compared: case folded, accents composed.
std::string folded(std::string_view text);

/// Text that cannot steer a terminal: controls and invalid bytes become U+FFFD, any space a plain one.
std::string printable(std::string_view text);
/// Columns that the text takes in a terminal.
int displayWidth(std::u32string_view text);

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearestSpelling(std::string_view word, std::span<const std::string> candidates);

}  // namespace pincer
