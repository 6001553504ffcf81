#include "scenario/text/tokens.hpp"

#include <algorithm>
#include <array>

#include "base/unicode.hpp"

namespace pincer::text {
namespace {

using Text = std::u32string_view;

constexpr Text kBrackets = U"[](){}<>⟨⟩〈〉〈〉（）［］｛｝【】$=°+*";
constexpr Text kCommas = U",;，";
constexpr Text kColons = U":：";
constexpr Text kSingleQuotes = U"'‘’";
constexpr Text kMinus = U"-−–";
constexpr Text kBullets = U"-−–—*+•◦▪‣·●";

bool among(Text letters, char32_t letter) {
  return letters.find(letter) != Text::npos;
}

bool isDigit(char32_t letter) {
  return letter >= '0' && letter <= '9';
}

bool isWordLetter(char32_t letter) {
  if (letter < 0x80) {
    return isDigit(letter) || letter == '_' || ((letter | 32) >= 'a' && (letter | 32) <= 'z');
  }
  const std::array marks{kBrackets, kCommas, kColons, kSingleQuotes, kBullets, Text(U"∞")};
  return !isSpace(letter) && !isControl(letter) && !isDoubleQuote(letter) && letter != kNotText &&
         std::ranges::none_of(marks, [&](Text letters) { return among(letters, letter); });
}

std::u32string withSingleSpaces(Text text) {
  std::u32string result;
  for (const char32_t letter : trimmed(text)) {
    if (!isSpace(letter) || result.back() != ' ') result += isSpace(letter) ? U' ' : letter;
  }
  return result;
}

class Tokenizer {
 public:
  Tokenizer(Text line, int number) : line_(line), number_(number) {}

  std::vector<Token> run() {
    while (isSpace(at(next_)) || among(kBullets, at(next_))) ++next_;
    while (next_ < line_.size() && !line_.substr(next_).starts_with(U"//")) {
      if (!skipSeparator()) readToken();
    }
    // A full stop may close a line as it would a sentence.
    if (!tokens_.empty() && tokens_.back().kind == Token::Kind::Symbol && tokens_.back().text == ".") {
      tokens_.pop_back();
    }
    next_ = trimmed(line_.substr(0, next_)).empty() ? 0 : next_;
    while (next_ > 0 && isSpace(at(next_ - 1))) --next_;
    emit(Token::Kind::End, next_ + 1, U"");
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char32_t at(std::size_t index) const { return index < line_.size() ? line_[index] : 0; }

  template <typename Test>
  [[nodiscard]] std::size_t skip(std::size_t from, const Test& test) const {
    while (test(at(from))) ++from;
    return from;
  }

  bool skipSeparator() {
    // The paper's lines arrive with their LaTeX when they are copied from its source.
    for (const Text command : {Text(U"\\langle"), Text(U"\\rangle")}) {
      if (!line_.substr(next_).starts_with(command)) continue;
      next_ += command.size();
      return afterBracket_ = true;
    }
    const char32_t letter = at(next_);
    if (among(kBrackets, letter)) {
      afterBracket_ = true;
    } else if (among(kCommas, letter)) {
      afterComma_ = true;
    } else if (!isSpace(letter)) {
      return false;
    }
    ++next_;
    return true;
  }

  void readToken() {
    const char32_t letter = at(next_);
    const std::size_t numberEnd = endOfNumber();
    if (letter == U'∞' || line_.substr(next_).starts_with(U"\\infty")) {
      emit(Token::Kind::Word, next_ + (letter == U'∞' ? 1 : 6), U"inf");
    } else if (among(kColons, letter)) {
      emit(Token::Kind::Colon, next_ + 1, U":");
    } else if (const std::size_t close = closingQuote(); close != Text::npos) {
      emit(Token::Kind::Quoted, close + 1, withSingleSpaces(line_.substr(next_ + 1, close - next_ - 1)));
    } else if (numberEnd > next_ && !(isDigit(letter) && isWordLetter(at(skip(next_, isDigit))))) {
      std::u32string number(line_.substr(next_, numberEnd - next_));
      std::erase_if(number, isSpace);
      if (among(kMinus, letter)) number[0] = '-';
      emit(Token::Kind::Number, numberEnd, number);
    } else {
      const std::size_t end = isWordLetter(letter) ? endOfWord() : next_ + 1;
      emit(isWordLetter(letter) ? Token::Kind::Word : Token::Kind::Symbol, end,
           line_.substr(next_, end - next_));
    }
  }

  [[nodiscard]] std::size_t endOfNumber() const {
    const std::size_t begin = next_ + (among(kMinus, at(next_)) ? 1 : 0);
    const std::size_t end = skip(begin, isDigit);
    if (at(end) == '.' && isDigit(at(end + 1))) return skip(end + 1, isDigit);
    if (end == begin) return next_;
    const std::size_t slash = skip(end, isSpace);
    const std::size_t below = skip(slash + 1, isSpace);
    return at(slash) == '/' && isDigit(at(below)) ? skip(below, isDigit) : end;
  }

  /// Hyphens and apostrophes belong to a word when they stand inside it.
  [[nodiscard]] std::size_t endOfWord() const {
    std::size_t end = skip(next_, isWordLetter);
    while ((at(end) == '-' || among(kSingleQuotes, at(end))) && isWordLetter(at(end + 1))) {
      end = skip(end + 1, isWordLetter);
    }
    return end;
  }

  [[nodiscard]] std::size_t closingQuote() const {
    const bool single = among(kSingleQuotes, at(next_));
    if (!single && !isDoubleQuote(at(next_))) return Text::npos;
    for (std::size_t end = next_ + 1; end < line_.size(); ++end) {
      if (isDoubleQuote(at(end))) return single ? Text::npos : end;
      if (single && among(kSingleQuotes, at(end)) && !isWordLetter(at(end + 1))) return end;
    }
    return Text::npos;
  }

  void emit(Token::Kind kind, std::size_t end, Text content) {
    std::string text = encodeUtf8(content);
    std::string key;
    if (text.size() == content.size()) {
      key = folded(text);
    } else {
      std::u32string plain(content);
      std::ranges::replace(plain, U'’', U'\'');
      key = folded(encodeUtf8(plain));
    }
    const Location where{number_, static_cast<int>(next_) + 1, static_cast<int>(end - next_)};
    tokens_.push_back({kind, std::move(text), std::move(key), where, afterComma_, afterBracket_});
    afterComma_ = afterBracket_ = false;
    next_ = end;
  }

  Text line_;
  int number_;
  std::size_t next_ = 0;
  bool afterComma_ = false;
  bool afterBracket_ = false;
  std::vector<Token> tokens_;
};

}  // namespace

bool isDoubleQuote(char32_t letter) {
  return among(U"\"“”„«»", letter);
}

std::vector<Token> tokenize(std::u32string_view line, int lineNumber) {
  return Tokenizer(line, lineNumber).run();
}

std::vector<std::u32string_view> splitLines(std::u32string_view text) {
  std::vector<Text> lines;
  for (std::size_t end = text.find_first_of(U"\r\n"); end != Text::npos; end = text.find_first_of(U"\r\n")) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + (text.substr(end).starts_with(U"\r\n") ? 2 : 1));
  }
  lines.push_back(text);
  return lines;
}

}  // namespace pincer::text
