#pragma once

#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scenario/scenario.hpp"
#include "scenario/text/tokens.hpp"

namespace pincer::text {

/// Ends the reading of one line.
struct LineError : std::exception {
  LineError(Location where, std::string cause, std::string fix)
      : diagnostic{Severity::Error, where, std::move(cause), std::move(fix)} {}
  [[nodiscard]] const char* what() const noexcept override { return diagnostic.cause.c_str(); }

  Diagnostic diagnostic;
};

struct Name {
  std::string text;
  std::string key;
  Location where;
};

/// Walks one line's tokens and reads values from them. A bad value throws LineError.
class Cursor {
 public:
  explicit Cursor(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  /// How the line should look, offered as the fix when nothing better is known.
  void setExample(std::string_view example) { example_ = example; }

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool done() const { return peek().kind == Token::Kind::End; }
  [[nodiscard]] bool atNumber(std::size_t ahead = 0) const { return peek(ahead).kind == Token::Kind::Number; }
  [[nodiscard]] bool atCell(std::size_t ahead = 0) const;
  /// Before the next word `stop`, if that is given.
  [[nodiscard]] bool hasColon(std::string_view stop = {}) const;
  /// From the start of `first` to the end of the last token taken.
  [[nodiscard]] Location since(Location first) const;
  /// The next `words` tokens as one name, without taking them.
  [[nodiscard]] Name peekName(std::size_t words) const;

  const Token& take();
  Name takeName(std::size_t words);
  bool accept(std::string_view word);
  /// Declarations may hold colons, which mean nothing there.
  void dropColons(std::string_view stop = {});

  /// `what` completes "The ... must be" in errors.
  Rational number(std::string_view what);
  int whole(std::string_view what, int min, int max);
  Range range(std::string_view what);
  Cell cell();
  /// In whole degrees, or as a point of the compass such as NE or north-east.
  int bearing(std::string_view what);

  /// Fails unless the line is over. `keywords` are the words that could have come next.
  void expectEnd(std::span<const std::string> keywords = {}) const;
  [[noreturn]] void failExpecting(std::string_view wanted, std::span<const std::string> keywords = {}) const;

 private:
  Rational signedNumber(std::string_view what);
  [[nodiscard]] std::ptrdiff_t indexOf(std::string_view stop) const;

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::string_view example_;
};

std::string didYouMean(std::string_view word);

}  // namespace pincer::text
