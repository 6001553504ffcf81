#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pincer {

/// The last two digits are + and /, or - and _.
enum class Base64 : std::uint8_t { Standard, Url };

constexpr bool isBase64Digit(char letter, Base64 alphabet) {
  return (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z') ||
         (letter >= '0' && letter <= '9') ||
         (alphabet == Base64::Url ? letter == '-' || letter == '_' : letter == '+' || letter == '/');
}

/// Without padding.
std::string toBase64(std::string_view bytes, Base64 alphabet);

/// Takes digits alone, and throws std::invalid_argument at anything else. They may be cut anywhere: the bits
/// that fill no byte are dropped.
std::string fromBase64(std::string digits, Base64 alphabet);

}  // namespace pincer
