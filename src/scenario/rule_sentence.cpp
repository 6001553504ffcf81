#include "scenario/rule_sentence.hpp"

#include <fmt/core.h>

#include <array>

#include "base/words.hpp"

namespace pincer {
namespace {

std::string spanWords(const Range& range) {
  if (!range.max) return "at least " + range.min.toString();
  if (range.min == *range.max) return "exactly " + range.min.toString();
  return fmt::format("{} to {}", range.min.toString(), range.max->toString());
}

std::string distanceWords(const Range& distance) {
  if (distance == Range{}) return "any distance from";
  return distance.min == 0 ? fmt::format("within {} of", distance.max->toString())
                           : spanWords(distance) + " from";
}

std::string directionWords(Arc arc) {
  constexpr std::array kPoints{"north", "north-east", "east", "south-east",
                               "south", "south-west", "west", "north-west"};
  if (arc.full()) return "";
  if (arc.spread() == 0 && arc.from % 45 == 0) return fmt::format(", due {}", kPoints.at(arc.from / 45 % 8));
  if (arc.spread() == 90 && arc.from % 45 == 0) {
    return fmt::format(", to the {}", kPoints.at((arc.from / 45 + 1) % 8));
  }
  return fmt::format(", bearing {}° to {}°", arc.from, arc.to);
}

std::string facingWords(Arc arc) {
  constexpr std::array kSides{", from the front", ", from the right", ", from behind", ", from the left"};
  if (arc.spread() == 90 && arc.from % 90 == 45) return kSides.at((arc.from / 90 + 1) % 4);
  return arc.full() ? "" : fmt::format(", {}° to {}° round from its facing", arc.from, arc.to);
}

std::string walkWords(const Range& steps) {
  if (steps == Range{}) return "";
  const char* noun = steps.max.value_or(steps.min) == 1 ? "step" : "steps";
  return steps.min == 0 ? fmt::format(", within {} {} on foot", steps.max->toString(), noun)
                        : fmt::format(", {} {} away on foot", spanWords(steps), noun);
}

/// What the conditions put into a sentence.
struct Wording {
  Range distance;        ///< It shapes the verb.
  bool outside = false;  ///< So does this, and the distance is then left unsaid.
  std::string side;      ///< A clause for the end.
  std::string more;      ///< Further ones, but for what the verb says.
};

Wording wordingOf(const Rule& rule) {
  Wording wording;
  const bool pairs = rule.pairwise();
  for (const Condition& condition : rule.conditions) {
    if (condition == impliedBy(rule.verb)) continue;
    match(
        condition, [&](const Distance& distance) { wording.distance = distance.range; },
        [&](const Direction& direction) { wording.side = directionWords(direction.arc); },
        [&](const Containment& containment) {
          wording.distance = containment.band();
          wording.outside = !containment.inside;
        },
        [&](const Side& side) { wording.more += facingWords(side.arc); },
        [&](const WalkingDistance& walk) { wording.more += walkWords(walk.range); },
        [&](const Seeing&) { wording.more += pairs ? ", in sight of each other" : ", with a view of it"; },
        [&](const Seen&) {
          if (!pairs || !rule.conditions.has(Seeing{})) {
            wording.more += pairs ? ", in sight of each other" : ", in its view";
          }
        },
        [&](const Unseen&) { wording.more += pairs ? ", out of each other's sight" : ", unseen"; });
  }
  return wording;
}

/// "within 3 steps of the gate, unseen", for a rule whose only distance is on foot.
std::optional<std::string> placeOnFoot(Rule rule, const std::string& reference) {
  const auto* walk = rule.conditions.find<WalkingDistance>();
  if (walk == nullptr || walk->range == Range{} || bandOf(rule.conditions) != Range{} ||
      impliedBy(rule.verb)) {
    return std::nullopt;
  }
  const Range steps = walk->range;
  rule.conditions.remove<WalkingDistance>();
  const Wording rest = wordingOf(rule);
  const char* noun = steps.max.value_or(steps.min) == 1 ? "step" : "steps";
  return (steps.min == 0 ? fmt::format("within {} {} of ", steps.max->toString(), noun)
                         : fmt::format("{} {} from ", spanWords(steps), noun)) +
         reference + rest.side + rest.more;
}

/// For a rule whose other conditions stand in for the distance.
const char* openVerbWords(Verb verb) {
  switch (verb) {
    case Verb::Reach:
    case Verb::Intercept: return "approach{1}";
    case Verb::Leave:
    case Verb::Escape: return "get{0} away from";
    case Verb::Follow: return "follow{0}";
    default: return "monitor{0}";
  }
}

/// The distance of `hide`, `watch` and `spot`, as a clause for the end.
std::string rangeWords(const Rule& rule, const Range& distance) {
  if (!impliedBy(rule.verb) || distance == Range{}) return "";
  return distance.min == 0 ? ", within " + distance.max->toString()
                           : fmt::format(", {} away", spanWords(distance));
}

/// {0} and {1} are the s or es of a single subject's verb, and {2} is the distance.
const char* verbWords(const Rule& rule, const Range& distance, bool area) {
  const bool onIt = distance == Range{0, 0};
  if (rule.verb == Verb::Hide) return "hide{0} from";
  if (rule.verb == Verb::Watch || (rule.verb == Verb::Spot && rule.duration != 0)) return "watch{1}";
  if (rule.verb == Verb::Spot) return "spot{0}";
  if (rule.verb == Verb::Wander) return "wander{0} in";
  if (distance == Range{} && !wordingOf(rule).more.empty()) return openVerbWords(rule.verb);
  if (rule.duration != 0) return !onIt ? "stay{0} {2}" : area ? "stay{0} in" : "stay{0} on";
  // "Comes 3 to 5 from" reads badly.
  if (rule.sometime() && distance.min > 0) return "get{0} {2}";
  switch (rule.verb) {
    case Verb::Reach: return onIt ? "reach{1}" : "come{0} {2}";
    case Verb::Intercept: return distance == Range{0, 1} ? "intercept{0}" : "come{0} {2}";
    case Verb::Leave:
    case Verb::Escape: return "get{0} {2}";
    case Verb::Follow: return distance.max ? "follow{0} {2}" : "keep{0} {2}";
    case Verb::Avoid: return area ? "keep{0} out of" : "keep{0} off";
    default: return !onIt ? "stay{0} {2}" : area ? "stay{0} in" : "stay{0} on";
  }
}

std::string spacingWords(const Range& distance) {
  return distance.min == 0 ? distanceWords(distance) + " each other" : spanWords(distance) + " apart";
}

std::string predicateOf(const Scenario& scenario, const Rule& rule, const Range& distance) {
  const bool single = rule.anyOf || (rule.subjectNames.size() == 1 && rule.subjects.size() <= 1);
  if (rule.pairwise()) {
    const std::string verb = std::string(rule.verb == Verb::Together ? "stay" : "keep") + (single ? "s" : "");
    const std::string more = wordingOf(rule).more;
    return distance == Range{} && !more.empty() ? verb + more.substr(1) : verb + ' ' + spacingWords(distance);
  }
  const bool area = rule.region && !scenario.regions[*rule.region].bounds.single();
  return fmt::format(fmt::runtime(verbWords(rule, distance, area)), single ? "s" : "", single ? "es" : "",
                     distanceWords(distance)) +
         ' ' + referenceOf(scenario, rule) + (rule.duration == 0 ? "" : " for " + rule.duration.toString());
}

std::string windowWords(const Rule& rule) {
  const std::string from = rule.time.min.toString();
  const std::string to = rule.time.max.value_or(0).toString();
  if (rule.time == Range{}) return "";
  if (rule.time.min == rule.time.max) return " at time " + from;
  if (!rule.time.max) {
    return fmt::format(fmt::runtime(rule.sometime() ? " at time {} or later" : " from time {} on"), from);
  }
  if (rule.time.min == 0) {
    return (rule.duration != 0 ? ", ending by time " : rule.sometime() ? " by time " : " until time ") + to;
  }
  return fmt::format(fmt::runtime(rule.sometime() ? " between times {} and {}" : " from time {} to {}"), from,
                     to);
}

std::string delayWords(const Rule& rule, const std::string& moment) {
  if (rule.atEnd) return " at the end, after " + moment;
  if (rule.time == Range{}) return " after " + moment;
  if (rule.time.min == 0 && rule.time.max != 0) {
    return fmt::format(" {} {} after {}", rule.sometime() ? "within" : "for the first",
                       rule.time.max->toString(), moment);
  }
  if (!rule.time.max && !rule.sometime()) {
    return fmt::format(", from {} after {} on", rule.time.min.toString(), moment);
  }
  return fmt::format(", {} after {}", spanWords(rule.time), moment);
}

std::string sideWords(const Scenario& scenario, const Rule& rule, const std::string& side) {
  if (!rule.pairwise() || side.empty() || rule.subjects.size() < 2) return side;
  return fmt::format(
      ", with {}{} {} {}", rule.subjects.size() == 2 ? scenario.units[rule.subjects[1]].name : "the others",
      side.substr(1), side.ends_with("°") ? "from" : "of", scenario.units[rule.subjects[0]].name);
}

// NOLINTNEXTLINE(misc-no-recursion): a choice has no choices of its own.
std::string regionWords(const Region& region) {
  if (!region.name.empty()) return region.name;
  std::string choices;
  for (const Region& choice : region.choices) {
    choices += (choices.empty() ? "" : " or ") + regionWords(choice);
  }
  if (!choices.empty()) return choices;
  const Cell cell = region.points[0];
  return region.shape == Region::Shape::Place
             ? fmt::format("cell {},{}", cell.x, cell.y)
             : fmt::format("the circle of {} around {},{}", region.radius.toString(), cell.x, cell.y);
}

}  // namespace

std::string awaitedBy(const Scenario& scenario, const Rule& rule) {
  std::vector<std::string> names;
  names.reserve(rule.after.size());
  for (const int moment : rule.after) names.push_back(scenario.moments[moment]);
  return listed(names);
}

std::string whenOf(const Scenario& scenario, const Rule& rule) {
  std::string window = !rule.after.empty() ? delayWords(rule, awaitedBy(scenario, rule))
                       : rule.atEnd        ? " at the end"
                                           : windowWords(rule);
  if (!rule.until) return window;
  return fmt::format("{}{} {} {}", window, window.empty() ? "" : " and", rule.sometime() ? "before" : "until",
                     scenario.moments[*rule.until]);
}

std::string referenceOf(const Scenario& scenario, const Rule& rule) {
  if (rule.region) return regionWords(scenario.regions[*rule.region]);
  return rule.groupName.empty() && !rule.others.empty() ? scenario.units[rule.others[0]].name
                                                        : rule.groupName;
}

std::string goalOf(const Scenario& scenario, const Rule& rule) {
  const auto [band, outside, side, more] = wordingOf(rule);
  if (const auto place = placeOnFoot(rule, referenceOf(scenario, rule))) return "get " + *place;
  const std::string verb = outside                ? "get out of"
                           : impliedBy(rule.verb) ? (rule.verb == Verb::Hide ? "hide from" : "see")
                           : band == Range{} && !more.empty() ? "get into position toward"
                           : band == Range{0, 0}              ? "reach"
                                                 : (band.min == 0 ? "come " : "get ") + distanceWords(band);
  return verb + ' ' + referenceOf(scenario, rule) + rangeWords(rule, band) + side + more;
}

std::string stateOf(const Scenario& scenario, const Rule& rule) {
  const auto [band, outside, side, more] = wordingOf(rule);
  const bool open = band == Range{} && !more.empty();
  if (rule.pairwise()) {
    return (open ? more.substr(2) : spacingWords(band) + more) + sideWords(scenario, rule, side);
  }
  if (const auto place = placeOnFoot(rule, referenceOf(scenario, rule))) return *place;
  const bool area = rule.region && !scenario.regions[*rule.region].bounds.single();
  const std::string place = outside                ? (area ? "outside" : "off")
                            : impliedBy(rule.verb) ? (rule.verb == Verb::Hide ? "hidden from" : "in view of")
                            : open                 ? "in position toward"
                            : band == Range{0, 0}  ? (area ? "in" : "on")
                                                   : distanceWords(band);
  return place + ' ' + referenceOf(scenario, rule) + rangeWords(rule, band) + side + more;
}

std::string sentenceOf(const Scenario& scenario, const Door& door) {
  std::vector<std::string> windows;
  windows.reserve(door.closed.size());
  for (const Range& window : door.closed) {
    const std::string from = window.min.toString();
    windows.push_back(
        window.max == window.min
            ? "at " + from
            : fmt::format("from {} {}", from, window.max ? "to " + window.max->toString() : "on"));
  }
  if (door.until) windows.insert(windows.begin(), "until " + scenario.moments[*door.until]);
  if (windows.empty()) return door.name + " is always open";
  return fmt::format("{} is shut {}{}", door.name, listed(windows),
                     door.period ? ", every " + door.period->toString() : "");
}

std::string sentenceOf(const Scenario& scenario, const Rule& rule) {
  const Wording wording = wordingOf(rule);
  std::string text = (rule.anyOf ? "One of " : "") + listed(rule.subjectNames) + ' ' +
                     predicateOf(scenario, rule, wording.distance);
  text +=
      whenOf(scenario, rule) + rangeWords(rule, wording.distance) + sideWords(scenario, rule, wording.side);
  if (!rule.pairwise() || wording.distance != Range{}) text += wording.more;
  if (rule.moment) text += ", as " + scenario.moments[*rule.moment];
  if (!rule.weight) return text;
  return (rule.weight == 1 ? "If possible, " : fmt::format("If possible (weight {}), ", *rule.weight)) + text;
}

}  // namespace pincer
