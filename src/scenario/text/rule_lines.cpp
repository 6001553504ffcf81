#include "scenario/text/rule_lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "scenario/limits.hpp"
#include "scenario/validation/rule_faults.hpp"

namespace pincer::text {
namespace {

using Kind = Meaning::Kind;

const std::vector<std::string>& partWords() {
  static const std::vector<std::string> kParts{"distance", "time",  "direction", "for",
                                               "as",       "after", "optional"};
  return kParts;
}

bool isPart(const Token& token) {
  return token.kind == Token::Kind::Word && std::ranges::count(partWords(), token.key) > 0;
}

bool resemblesPart(const Token& token) {
  return isPart(token) || (token.key.size() > 3 && nearestSpelling(token.key, partWords()));
}

Name takeMomentName(Cursor& cursor) {
  if (cursor.peek().kind == Token::Kind::Quoted) return cursor.takeName(1);
  if (cursor.peek().kind != Token::Kind::Word) cursor.failExpecting("the name of a moment");
  // A misspelt keyword, or any later word with a value after it, must be reported and not hidden in the name.
  std::size_t words = 1;
  while (cursor.peek(words).continuesName() && !resemblesPart(cursor.peek(words)) &&
         !cursor.atNumber(words + 1)) {
    ++words;
  }
  return cursor.takeName(words);
}

int readBearing(Cursor& cursor) {
  try {
    return cursor.whole("direction", 0, 360);
  } catch (LineError& error) {
    error.diagnostic.fix = "Bearings run clockwise from north, so direction[315,45] is the northern quarter.";
    throw;
  }
}

/// Reads the values that follow the keyword of a condition of this kind.
Condition readCondition(Cursor& cursor, const Condition& kind) {
  return match(
      kind, [&](const Distance&) -> Condition { return Distance{cursor.range("distance")}; },
      [&](const Direction&) -> Condition { return Direction{{readBearing(cursor), readBearing(cursor)}}; },
      [&](const Containment&) { return kind; });
}

}  // namespace

std::optional<Verb> verbOf(const Token& token) {
  const auto* found = std::ranges::find(kVerbNames, token.key);
  if (token.kind != Token::Kind::Word || found == kVerbNames.end()) return std::nullopt;
  return static_cast<Verb>(found - kVerbNames.begin());
}

void RuleLines::read(Cursor& cursor) {
  const bool othersRead = std::exchange(allRead_, false);
  cursor.setExample("guard: reach town distance[0,2] time[0,5]");
  Rule rule{cursor.peek().where.line};
  const Location subjects = cursor.peek().where;
  draft_.takeSubjects(cursor, rule.subjectNames, rule.subjects);
  cursor.dropColons();

  const Location verbAt = cursor.peek().where;
  const std::optional<Verb> verb = verbOf(cursor.peek());
  if (cursor.peek().is("apart")) {
    throw LineError(verbAt, "The verb for keeping apart is avoid.",
                    "For example: ann, bob: avoid distance[2,inf]");
  }
  if (!verb) {
    std::vector<std::string> verbs(kVerbNames.begin(), kVerbNames.end());
    verbs.insert(verbs.end(), kDeedNames.begin(), kDeedNames.begin() + static_cast<int>(Deed::Open));
    cursor.failExpecting(
        "a verb (reach, leave, monitor, intercept, escape, follow, together, avoid or stay) or an order (go, "
        "navigate, hold, stop, steer, hunt or flee)",
        verbs);
  }
  cursor.take();
  rule.verb = *verb;
  readReference(cursor, rule);
  const std::optional<Name> after = readParts(cursor, rule);
  allRead_ = othersRead;
  matchVerbToReference(rule, verbAt);
  checkParts(rule, *verb, verbAt);
  fillInConditions(rule);
  if (draft_.clockSound) {
    draft_.refuse(validation::windowFault(draft_.scenario, rule, after.has_value()), parts_["time"]);
    draft_.refuse(validation::durationFault(draft_.scenario, rule), parts_["for"]);
  }

  if (rule.unit) std::erase(rule.subjects, *rule.unit);
  draft_.refuse(validation::subjectsFault(rule), subjects);
  if (after) waits_.push_back({draft_.scenario.rules.size(), *after});
  draft_.scenario.rules.push_back(std::move(rule));
}

void RuleLines::readReference(Cursor& cursor, Rule& rule) {
  const bool needed = rule.verb != Verb::Together && rule.verb != Verb::Avoid;
  const char* role = "a cell, place, area or unit";
  const Location first = cursor.peek().where;
  Region region;
  if (cursor.peek().is("area") && cursor.peek(1).is("position")) {
    cursor.setExample("villager: avoid area(position 1,1, range[2])");
    cursor.takeName(2);
    region = {.shape = Region::Shape::Circle, .points = {cursor.cell()}};
    if (!cursor.accept("range")) cursor.failExpecting("the area's range");
    region.radius = cursor.number("range");
  } else if (cursor.atCell() || (cursor.atNumber() && draft_.wordsOfName(cursor) == 0)) {
    region.points = {draft_.cellOnMap(cursor)};
  } else {
    // A keyword is a name only if it is declared as one and has no value after it.
    const bool valueFollows = cursor.atNumber(1) || cursor.peek(1).is("end");
    const std::size_t words = draft_.wordsOfName(cursor);
    const bool part = words == 0 ? isPart(cursor.peek()) || (valueFollows && resemblesPart(cursor.peek()))
                                 : words == 1 && valueFollows && isPart(cursor.peek());
    if (cursor.done() || part) {
      if (needed) cursor.failExpecting(role);
      return;
    }
    const Meaning& reference = draft_.takeDeclared(cursor, {Kind::Region, Kind::Door, Kind::Unit}, role);
    if (reference.kind != Kind::Door) {
      (reference.kind == Kind::Unit ? rule.unit : rule.region) = reference.index;
      return;
    }
    const Door& door = draft_.scenario.doors[reference.index];
    region = {door.name, Region::Shape::Door, {door.cell}};
  }
  draft_.fill(region, cursor.since(first));
  rule.region = static_cast<int>(draft_.scenario.regions.size());
  draft_.scenario.regions.push_back(std::move(region));
}

std::optional<Name> RuleLines::readParts(Cursor& cursor, Rule& rule) {
  parts_.clear();
  std::optional<Name> after;
  while (isPart(cursor.peek())) {
    const Token& part = cursor.take();
    if (parts_.contains(part.key)) {
      throw LineError(part.where, fmt::format("This rule gives '{}' twice.", part.key),
                      "Remove one, or write two rules.");
    }
    if (const std::optional<Condition> kind = conditionNamed(part.key)) {
      rule.conditions.set(readCondition(cursor, *kind));
    } else if (part.is("time")) {
      rule.atEnd = cursor.accept("end");
      if (!rule.atEnd) rule.time = cursor.range("time");
    } else if (part.is("for")) {
      rule.duration = cursor.number("duration");
    } else if (part.is("as")) {
      nameMoment(takeMomentName(cursor), rule);
    } else if (part.is("after")) {
      after = takeMomentName(cursor);
    } else {
      rule.weight = cursor.atNumber() ? cursor.whole("weight", 1, limits::kNumber) : 1;
    }
    parts_[part.key] = cursor.since(part.where);
  }
  cursor.expectEnd(partWords());
  return after;
}

void RuleLines::nameMoment(const Name& name, Rule& rule) {
  std::vector<std::string>& moments = draft_.scenario.moments;
  const Meaning* known = draft_.find(name.key);
  if (known != nullptr && known->kind == Kind::Moment) {
    rule.moment = known->index;
    return;
  }
  draft_.declare(name, Kind::Moment, moments.size());
  rule.moment = static_cast<int>(moments.size());
  moments.push_back(name.text);
}

void RuleLines::matchVerbToReference(Rule& rule, Location verb) {
  if (rule.pairwise()) return;
  const Verb written = rule.verb;
  rule.verb = twinOf(written, rule.unit.has_value());
  if (rule.verb == written) return;
  draft_.report(Severity::Hint, verb,
                fmt::format("With {}, '{}' is read as '{}'.", rule.unit ? "a unit" : "a place or area",
                            nameOf(written), nameOf(rule.verb)),
                fmt::format("Write {} to say so.", nameOf(rule.verb)));
}

void RuleLines::checkParts(const Rule& rule, Verb written, Location verb) {
  if (!parts_.contains("distance")) draft_.refuse(validation::missingDistanceFault(rule, written), verb);
  for (const std::string& part : partWords()) {
    if (parts_.contains(part)) draft_.refuse(validation::partFault(rule, written, part), parts_[part]);
  }
}

void RuleLines::fillInConditions(Rule& rule) const {
  if (rule.terrain()) return rule.conditions.set(Containment{rule.verb == Verb::Stay});
  if (!parts_.contains("distance")) rule.conditions.set(Distance{*defaultDistance(rule.verb)});
  if (!parts_.contains("direction")) rule.conditions.set(Direction{});
}

void RuleLines::finish() {
  for (const Wait& wait : waits_) {
    // A faulty line may have been about to name this moment.
    if (!allRead_ && draft_.find(wait.moment.key) == nullptr) continue;
    draft_.attempt([&] {
      draft_.scenario.rules[wait.rule].after =
          draft_.resolve(wait.moment, {Kind::Moment}, "a moment (with 'as' on a rule)").index;
    });
  }
  validation::MomentOrder order(draft_.scenario);
  for (const Wait& wait : waits_) {
    draft_.attempt([&] { draft_.refuse(order.add(draft_.scenario.rules[wait.rule]), wait.moment.where); });
  }
}

}  // namespace pincer::text
