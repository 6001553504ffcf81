#include "scenario/text/rule_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "scenario/limits.hpp"

namespace pincer::text {
namespace {

/// The first of them are reserved: they end a name that has no quotes. The others may be words of a name.
constexpr std::size_t kReservedParts = 7;

const std::vector<std::string>& partWords() {
  static const std::vector<std::string> kParts{"distance", "time",   "direction", "for",    "as",   "after",
                                               "optional", "side",   "walk",      "seeing", "seen", "unseen",
                                               "until",    "before", "within",    "by",     "then"};
  return kParts;
}

bool resembles(const Token& token, std::span<const std::string> words) {
  return (token.kind == Token::Kind::Word && std::ranges::count(words, token.key) > 0) ||
         (token.key.size() > 3 && nearestSpelling(token.key, words));
}

Name takeMomentName(Draft& draft, Cursor& cursor) {
  if (cursor.peek().kind == Token::Kind::Quoted) return cursor.takeName(1);
  if (cursor.peek().kind != Token::Kind::Word) cursor.failExpecting("the name of a moment");
  // A misspelt keyword, or any later word with a value after it, must be reported and not hidden in the name.
  std::size_t words = 1;
  bool ambiguous = false;
  for (; cursor.peek(words).continuesName() && !cursor.atNumber(words + 1); ++words) {
    const Token& word = cursor.peek(words);
    if (resembles(word, std::span(partWords()).first(kReservedParts)) ||
        (draft.splitsNames && isPart(word))) {
      break;
    }
    ambiguous |= isPart(word);
  }
  if (ambiguous) draft.ambiguousNames.push_back(cursor.peekName(words));
  return cursor.takeName(words);
}

/// The quarter with this bearing in its middle.
Arc quarterAround(int bearing) {
  return {(bearing + 315) % 360, (bearing + 45) % 360};
}

Arc readDirection(Cursor& cursor) {
  const bool named = !cursor.atNumber();
  const int from = cursor.bearing("direction");
  const bool single = cursor.done() || isPart(cursor.peek());
  return named && single ? quarterAround(from) : Arc{from, cursor.bearing("direction")};
}

Arc readSide(Cursor& cursor) {
  constexpr std::array<std::pair<std::string_view, int>, 6> kSides{
      {{"ahead", 0}, {"front", 0}, {"right", 90}, {"behind", 180}, {"back", 180}, {"left", 270}}};
  for (const auto& [word, bearing] : kSides) {
    if (cursor.accept(word)) return quarterAround(bearing);
  }
  if (!cursor.atNumber()) {
    cursor.failExpecting("two angles, or ahead, right, behind or left",
                         std::array<std::string, 4>{"ahead", "right", "behind", "left"});
  }
  return {cursor.bearing("side"), cursor.bearing("side")};
}

/// Reads the values that follow the keyword of a condition of this kind.
Condition readCondition(Cursor& cursor, const Condition& kind) {
  return match(
      kind, [&](const Distance&) -> Condition { return Distance{cursor.range("distance")}; },
      [&](const Direction&) -> Condition { return Direction{readDirection(cursor)}; },
      [&](const Containment&) { return kind; },
      [&](const Side&) -> Condition { return Side{readSide(cursor)}; },
      [&](const WalkingDistance&) -> Condition { return WalkingDistance{cursor.range("walk")}; },
      [&](const Seeing&) { return kind; }, [&](const Seen&) { return kind; },
      [&](const Unseen&) { return kind; });
}

/// Returns the keyword that it stands for.
std::string readWithin(Draft& draft, Cursor& cursor, Rule& rule, Location where) {
  const Range range{0, cursor.number("distance")};
  if (cursor.accept("steps") || cursor.accept("step")) {
    rule.conditions.set(WalkingDistance{range});
    return "walk";
  }
  if (!cursor.accept("cells") && !cursor.accept("cell") && cursor.peek().is("after")) {
    draft.report(Severity::Warning, cursor.since(where), "'within' gives a distance, and not a time.",
                 fmt::format("For a time, write by {0}. For the distance, write within {0} cells.",
                             range.max->toString()));
  }
  rule.conditions.set(Distance{range});
  return "distance";
}

std::vector<Name> readAwaited(Draft& draft, Cursor& cursor) {
  std::vector<Name> moments{takeMomentName(draft, cursor)};
  while (cursor.peek().afterComma && !isPart(cursor.peek()) && !cursor.atNumber(1) &&
         (cursor.peek().kind == Token::Kind::Word || cursor.peek().kind == Token::Kind::Quoted)) {
    moments.push_back(takeMomentName(draft, cursor));
  }
  return moments;
}

}  // namespace

bool isPart(const Token& token) {
  return token.kind == Token::Kind::Word && std::ranges::count(partWords(), token.key) > 0;
}

bool resemblesPart(const Token& token) {
  return resembles(token, partWords());
}

RuleParts readParts(Draft& draft, MomentLinks& moments, Cursor& cursor, Rule& rule) {
  RuleParts parts;
  while (isPart(cursor.peek()) && !cursor.peek().is("then")) {
    const Token& part = cursor.take();
    std::string keyword = part.is("before") ? "until" : part.is("by") ? "time" : part.key;
    if (part.is("within")) keyword = readWithin(draft, cursor, rule, part.where);
    if (parts.given.contains(keyword)) {
      throw LineError(part.where, fmt::format("This rule gives '{}' twice.", keyword),
                      "Remove one, or write two rules.");
    }
    if (const std::optional<Condition> kind = conditionNamed(part.key)) {
      rule.conditions.set(readCondition(cursor, *kind));
    } else if (part.is("time")) {
      rule.atEnd = cursor.accept("end");
      if (!rule.atEnd) rule.time = cursor.range("time");
    } else if (part.is("by")) {
      cursor.accept("time");
      rule.time = {0, cursor.number("deadline")};
    } else if (part.is("for")) {
      rule.duration = cursor.number("duration");
    } else if (part.is("as")) {
      rule.moment = moments.name(takeMomentName(draft, cursor));
    } else if (part.is("after")) {
      parts.after = readAwaited(draft, cursor);
    } else if (keyword == "until" && cursor.atNumber()) {
      throw LineError(cursor.peek().where, fmt::format("'{}' takes the name of a moment.", part.key),
                      fmt::format("For a time, write by {}.", cursor.peek().text));
    } else if (keyword == "until") {
      parts.until = takeMomentName(draft, cursor);
    } else if (part.is("optional")) {
      rule.weight = cursor.atNumber() ? cursor.whole("weight", 1, limits::kNumber) : 1;
    }
    parts.given[keyword] = cursor.since(part.where);
  }
  if (!cursor.peek().is("then")) cursor.expectEnd(partWords());
  return parts;
}

}  // namespace pincer::text
