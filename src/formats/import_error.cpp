#include "formats/import_error.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"

namespace pincer {

ImportError ImportError::at(std::size_t line, std::size_t column, std::string_view cause) {
  return ImportError{fmt::format("Line {}, column {}: {}", line, column, cause)};
}

ImportError ImportError::atByte(std::string_view text, std::size_t offset, std::string_view cause) {
  std::size_t line = 1;
  std::size_t column = 1;
  char previous = 0;
  for (const char byte : text.substr(0, offset)) {
    if (byte == '\r' || byte == '\n') {
      line += previous == '\r' && byte == '\n' ? 0 : 1;
      column = 1;
    } else if ((byte & 0xC0) != 0x80) {
      ++column;
    }
    previous = byte;
  }
  return at(line, column, cause);
}

std::string shortened(std::string_view text, std::size_t mostLetters) {
  std::u32string letters = decodeUtf8(text.substr(0, 4 * (mostLetters + 1)));
  if (letters.size() > mostLetters) letters = letters.substr(0, mostLetters - 1) + U'…';
  return printable(encodeUtf8(letters));
}

}  // namespace pincer
