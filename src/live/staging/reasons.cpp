#include "live/staging/reasons.hpp"

#include <array>
#include <string>
#include <vector>

namespace pincer::live::staging {
namespace {

/// In the order of Cause::Kind.
constexpr std::array<std::string_view, 8> kCauses{
    "the scene leaves no room for it", "it waits for a moment that does not come",
    "a wall at {cell} is in the way",  "the door {door} is shut",
    "{other} has left the plan",       "{other} is in the way at {cell}",
    "{other} is held up at {cell}",    "{other} is not where the plan expected"};

/// In the order of Loss, and then for a repair.
constexpr std::array<std::string_view, 4> kOpenings{
    "The rule on line {line} is lost, because ",
    "The rule on line {line} cannot be kept as the others stand, because ",
    "The planner found no way within its budget to keep the rule on line {line}, now that ",
    "The plan is repaired, because "};

/// An event only points to its phrase, so these last as long as the program.
std::string_view phraseOf(std::size_t opening, Cause::Kind cause) {
  static const std::vector<std::string> kPhrases = [] {
    std::vector<std::string> phrases;
    for (const std::string_view start : kOpenings) {
      for (const std::string_view end : kCauses) phrases.push_back(std::string(start).append(end) + '.');
    }
    return phrases;
  }();
  return kPhrases[opening * kCauses.size() + static_cast<std::size_t>(cause)];
}

Event eventOn(const Rule& rule, Event::Kind kind, std::string_view phrase) {
  return {.kind = kind,
          .unit = rule.subjects.empty() ? (rule.others.empty() ? kNobody : rule.others[0]) : rule.subjects[0],
          .phrase = phrase,
          .line = rule.line};
}

Event with(Event event, const Cause& cause) {
  event.other = cause.other;
  event.door = cause.door;
  event.cell = cause.cell;
  return event;
}

}  // namespace

Event repairEvent(const Cause& cause) {
  return with({Event::Kind::Replan, cause.unit, phraseOf(kOpenings.size() - 1, cause.kind)}, cause);
}

Event delayEvent(const Cause& cause) {
  return {Event::Kind::Wait, cause.unit,
          "The plan needs a repair, which waits because the budget is used up."};
}

Event lossEvent(const Rule& rule, Loss loss, const Cause& cause) {
  const bool unexplained = loss == Loss::Undecided && cause.kind == Cause::Kind::Scene;
  return with(
      eventOn(rule, Event::Kind::Fail,
              unexplained ? "The planner found no way within its budget to keep the rule on line {line}."
                          : phraseOf(static_cast<std::size_t>(loss), cause.kind)),
      cause);
}

Event breachEvent(const Board& board, const Rule& rule, int offender) {
  if (offender == kNobody) {
    return eventOn(rule, Event::Kind::Fail,
                   "The rule on line {line} is broken, because its time has run out.");
  }
  return {.kind = Event::Kind::Fail,
          .unit = offender,
          .phrase = "The rule on line {line} is broken, with {unit} at {cell}.",
          .cell = board.cell(offender),
          .line = rule.line};
}

Event regainEvent(const Rule& rule) {
  return eventOn(rule, Event::Kind::Replan, "The rule on line {line} is taken up again.");
}

}  // namespace pincer::live::staging
