// Splits a line into tokens. Loose spelling ends here: brackets of any kind only separate.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/diagnostic.hpp"

namespace pincer::text {

struct Token {
  enum class Kind : std::uint8_t { Word, Quoted, Number, Colon, Symbol, End };

  Kind kind = Kind::End;
  std::string text;  ///< As written, without quotes.
  std::string key;   ///< Folded, for comparing.
  Location where;
  bool afterComma = false;
  bool afterBracket = false;

  [[nodiscard]] bool is(std::string_view word) const { return kind == Kind::Word && key == word; }
  /// Whether it could be the next word of a name written without quotes.
  [[nodiscard]] bool continuesName() const {
    return (kind == Kind::Word || kind == Kind::Number) && !afterComma && !afterBracket;
  }
};

/// The line's tokens up to its comment, without leading bullets, and closed by an End token.
std::vector<Token> tokenize(std::u32string_view line, int lineNumber);

/// Splits at LF, CRLF and CR.
std::vector<std::u32string_view> splitLines(std::u32string_view text);

bool isDoubleQuote(char32_t letter);

}  // namespace pincer::text
