#include "scenario/text/cursor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "scenario/limits.hpp"

namespace pincer::text {
namespace {

Rational valueOf(const Token& token) {
  std::string_view text = token.text;
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  const std::size_t mark = std::min(text.find_first_of("./"), text.size());
  std::string top(text.substr(0, mark));
  std::string bottom = "1";
  if (mark < text.size() && text[mark] == '/') {
    bottom = text.substr(mark + 1);
  } else if (mark < text.size()) {
    top += text.substr(mark + 1);
    bottom.append(text.size() - mark - 1, '0');
  }
  if (std::max(top.size(), bottom.size()) > limits::kDigits) {
    throw LineError(token.where, fmt::format("This number has more than {} digits.", limits::kDigits),
                    "Round it, or write a fraction such as 1/3.");
  }
  if (std::stoll(bottom) == 0) {
    throw LineError(token.where, "This fraction divides by zero.", "For no limit, write inf.");
  }
  if (Rational(std::stoll(top), std::stoll(bottom)) > limits::kNumber) {
    throw LineError(token.where, fmt::format("Numbers go up to {}.", limits::kNumber),
                    "For no limit, write inf.");
  }
  return {negative ? -std::stoll(top) : std::stoll(top), std::stoll(bottom)};
}

}  // namespace

const Token& Cursor::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

bool Cursor::atCell(std::size_t ahead) const {
  return atNumber(ahead) && atNumber(ahead + 1) && peek(ahead + 1).afterComma;
}

/// Of the next such word, or else of the end.
std::ptrdiff_t Cursor::indexOf(std::string_view stop) const {
  std::size_t index = next_;
  while (index + 1 < tokens_.size() && !tokens_[index].is(stop)) ++index;
  return static_cast<std::ptrdiff_t>(index);
}

bool Cursor::hasColon(std::string_view stop) const {
  return std::ranges::count(std::span(tokens_).first(indexOf(stop)).subspan(next_), Token::Kind::Colon,
                            &Token::kind) > 0;
}

Location Cursor::since(Location first) const {
  const Location last = tokens_[next_ == 0 ? 0 : next_ - 1].where;
  return {first.line, first.column, std::max(1, last.column + last.length - first.column)};
}

Name Cursor::peekName(std::size_t words) const {
  Name name{peek().text, peek().key, peek().where};
  for (std::size_t word = 1; word < words; ++word) {
    const Token& token = peek(word);
    name.text += ' ' + token.text;
    name.key += ' ' + token.key;
    name.where.length = token.where.column + token.where.length - name.where.column;
  }
  return name;
}

const Token& Cursor::take() {
  const Token& token = peek();
  if (!done()) ++next_;
  return token;
}

Name Cursor::takeName(std::size_t words) {
  Name name = peekName(words);
  next_ += words;
  return name;
}

bool Cursor::accept(std::string_view word) {
  if (!peek().is(word)) return false;
  take();
  return true;
}

void Cursor::dropColons(std::string_view stop) {
  const auto rest = tokens_.begin() + static_cast<std::ptrdiff_t>(next_);
  const auto end = tokens_.begin() + indexOf(stop);
  for (auto token = rest; token != end; ++token) {
    if (token->kind == Token::Kind::Colon) token[1].afterBracket = true;
  }
  const auto isColon = [](const Token& token) { return token.kind == Token::Kind::Colon; };
  tokens_.erase(std::remove_if(rest, end, isColon), end);
}

Rational Cursor::signedNumber(std::string_view what) {
  if (!atNumber()) failExpecting(fmt::format("a number for the {}", what));
  return valueOf(take());
}

Rational Cursor::number(std::string_view what) {
  const Token& token = peek();
  const Rational value = signedNumber(what);
  if (value < 0) {
    throw LineError(token.where, fmt::format("The {} cannot be negative.", what),
                    "Write 0 or more. A comma parts the two ends of a range, as in [1,3].");
  }
  return value;
}

int Cursor::whole(std::string_view what, int min, int max) {
  const Token& token = peek();
  const Rational value = signedNumber(what);
  if (!value.isWhole() || value < min || value > max) {
    const std::int64_t rounded = value < 0 ? value.numerator() / value.denominator() : value.ceilTimes(1);
    const std::string bounds = min == -limits::kNumber ? "" : fmt::format(" from {} to {}", min, max);
    throw LineError(token.where,
                    fmt::format("The {} must be a whole number{}, not {}.", what, bounds, token.text),
                    fmt::format("The nearest is {}.", std::clamp<std::int64_t>(rounded, min, max)));
  }
  return static_cast<int>(value.numerator());
}

Range Cursor::range(std::string_view what) {
  const Token& first = peek();
  Range range{number(what), std::nullopt};
  if (accept("inf") || accept("infinity")) return range;
  if (atNumber() ? peek().afterBracket : !peek().afterComma) {
    throw LineError(
        first.where, fmt::format("The {} needs two ends.", what),
        fmt::format("Write [{0},{0}] for exactly {0}, [0,{0}] for at most, or [{0},inf] for at least.",
                    first.text));
  }
  if (!atNumber()) {
    failExpecting(fmt::format("a number or inf to end the {}", what), std::array{std::string("inf")});
  }
  const Token& second = peek();
  range.max = number(what);
  // With a third number this is a decimal comma, and the next read says so.
  const bool more = atNumber() && peek().afterComma && !peek().afterBracket;
  if (*range.max < range.min && !more) {
    throw LineError(since(first.where),
                    fmt::format("The {} starts at {}, above its end at {}.", what, first.text, second.text),
                    fmt::format("Write the smaller first: [{},{}].", second.text, first.text));
  }
  return range;
}

Cell Cursor::cell() {
  if (atNumber() && atNumber(1) && !atCell()) {
    throw LineError(peekName(2).where, "A cell needs a comma between its column and its row.",
                    fmt::format("Write {},{}.", peek().text, peek(1).text));
  }
  if (!atCell()) failExpecting("a cell as column,row");
  const int x = whole("column", -limits::kNumber, limits::kNumber);
  return {x, whole("row", -limits::kNumber, limits::kNumber)};
}

int Cursor::bearing(std::string_view what) {
  constexpr std::array<std::string_view, 16> kPoints{
      "n",     "ne",        "e",    "se",        "s",     "sw",        "w",    "nw",
      "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"};
  for (std::size_t words = 2; words > 0 && peek().kind == Token::Kind::Word; --words) {
    std::string point = peekName(words).key;
    std::erase_if(point, [](char letter) { return letter == ' ' || letter == '-'; });
    const auto* found = std::ranges::find(kPoints, point);
    if (found == kPoints.end() || peek(words - 1).kind != Token::Kind::Word) continue;
    takeName(words);
    return static_cast<int>(found - kPoints.begin()) % 8 * 45;
  }
  try {
    return whole(what, 0, 360);
  } catch (LineError& error) {
    error.diagnostic.fix =
        what == "direction"
            ? "Bearings run clockwise from north, so direction[315,45] is the northern quarter."
        : what == "side" ? "It runs clockwise from straight ahead, so side[135,225] is behind."
                         : "Bearings run clockwise from north: 90 is east. A word such as west will do too.";
    throw;
  }
}

void Cursor::expectEnd(std::span<const std::string> keywords) const {
  if (done()) return;
  if (atNumber() && peek().afterComma && next_ > 0 && tokens_[next_ - 1].kind == Token::Kind::Number) {
    throw LineError(peek().where, "There is one number too many here.",
                    "If you meant a decimal, write it with a point: 2.5, not 2,5. A thousand is 1000.");
  }
  std::string wanted;
  for (const std::string& keyword : keywords) {
    wanted += keyword + (&keyword == &keywords.back() ? " or " : ", ");
  }
  failExpecting(wanted + "the end of the line", keywords);
}

void Cursor::failExpecting(std::string_view wanted, std::span<const std::string> keywords) const {
  const Token& token = peek();
  if (done()) {
    throw LineError(token.where, fmt::format("The line ends before {}.", wanted),
                    fmt::format("For example: {}", example_));
  }
  if (token.kind == Token::Kind::Symbol && isDoubleQuote(decodeUtf8(token.text)[0])) {
    throw LineError(token.where, "This quotation mark is never closed.", "Put another one after the name.");
  }
  const auto nearest = token.kind == Token::Kind::Word ? nearestSpelling(token.text, keywords) : std::nullopt;
  std::string fix = nearest ? didYouMean(*nearest) : fmt::format("For example: {}", example_);
  if (token.text == "#") fix = "A comment starts with //, and the map's rows stand between map and end.";
  throw LineError(token.where, fmt::format("Expected {}, not '{}'.", wanted, token.text), fix);
}

std::string didYouMean(std::string_view word) {
  return fmt::format("Did you mean '{}'?", word);
}

}  // namespace pincer::text
