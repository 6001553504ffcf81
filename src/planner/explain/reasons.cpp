// Each reason is a claim that a trial or a set of cells bears out. They are tried from the plainest on.
#include "planner/explain/reasons.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/words.hpp"
#include "check/movement.hpp"
#include "check/rules.hpp"
#include "grid/spans.hpp"
#include "planner/explain/contradictions.hpp"
#include "planner/explain/essence.hpp"
#include "planner/explain/pictures.hpp"
#include "scenario/limits.hpp"
#include "scenario/parts.hpp"
#include "scenario/rule_sentence.hpp"
#include "scenario/writer.hpp"

namespace pincer::explaining {
namespace {

/// What happens if no unit but the scripted ones moves.
Plan standingStill(const Scenario& scenario) {
  Plan plan{scenario.lastTick.value_or(0)};
  for (const Unit& unit : scenario.units) {
    plan.paths.push_back(
        unit.scripted ? check::scriptedPath(scenario, unit, scenario.lastTick.value_or(limits::kLastTick))
                      : Path{unit.start});
    plan.lastTick = std::max(plan.lastTick, static_cast<int>(plan.paths.back().size()) - 1);
  }
  return transplanted(std::move(plan), {}, scenario);
}

/// A rule that needs more time than it has.
struct Shortfall {
  int rule = 0;
  std::string words;
};

class Inquiry {
 public:
  Inquiry(Essence essence, Trials& trials)
      : essence_(std::move(essence)), scenario_(essence_.scenario), trials_(trials) {}

  std::optional<Reason> run() {
    if (scenario_.rules.empty()) return clash();
    for (const auto ask :
         {&Inquiry::brokenAtTheStart, &Inquiry::walledOff, &Inquiry::contradiction, &Inquiry::cannotMove,
          &Inquiry::shutDoor, &Inquiry::bystanders, &Inquiry::crowding, &Inquiry::tooFar}) {
      if (std::optional<Reason> reason = (this->*ask)()) return reason;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] int rules() const { return static_cast<int>(scenario_.rules.size()); }
  [[nodiscard]] const char* theRules() const { return rules() == 1 ? "the rule" : "the rules"; }
  [[nodiscard]] std::string subjectsOf(int rule) const { return listed(scenario_.rules[rule].subjectNames); }
  [[nodiscard]] std::vector<std::string> namesOfUnits() const {
    std::vector<std::string> names;
    names.reserve(scenario_.units.size());
    for (const Unit& unit : scenario_.units) names.push_back(unit.name);
    return names;
  }

  Reason clash() {
    const std::vector<Fault> faults =
        check::movementFaults(scenario_, standingStill(scenario_), check::Mode::Plan);
    std::string text = fmt::format("Even without rules, {} cannot avoid a collision or a shut door.",
                                   listed(namesOfUnits()));
    if (!faults.empty() && std::ranges::all_of(scenario_.units, isFixed)) text += ' ' + faults[0].message;
    return {"clash", text};
  }

  std::optional<Reason> brokenAtTheStart() {
    const Plan start = standingStill(scenario_);
    for (int index = 0; index < rules(); ++index) {
      Rule rule = scenario_.rules[index];
      if (rule.after || rule.atEnd || rule.time.min != 0 || rule.sometime()) continue;
      rule.time.max = 0;
      if (const RuleVerdict verdict = check::judgeRule(scenario_, start, rule); !verdict.held) {
        return Reason{"start",
                      fmt::format("The rule applies from time 0, but at the start {}.", verdict.reason),
                      partingOf(scenario_, index, trials_.budget())};
      }
    }
    return std::nullopt;
  }

  std::optional<Reason> walledOff() {
    for (int index = 0; index < rules(); ++index) {
      const Rule& rule = scenario_.rules[index];
      std::optional<Picture> picture =
          rule.subjects.size() == 1 ? wallBetween(scenario_, index, trials_.budget()) : std::nullopt;
      if (!picture) continue;
      if (picture->need.cells.empty()) {
        return Reason{"nowhere", fmt::format("There is no free cell on which {} would be {}.",
                                             subjectsOf(index), stateOf(scenario_, rule))};
      }
      return Reason{
          "walled",
          fmt::format("{} is walled off, and can never {}.", subjectsOf(index), goalOf(scenario_, rule)),
          std::move(picture)};
    }
    return std::nullopt;
  }

  std::optional<Reason> contradiction() { return contradictionIn(scenario_, trials_.budget()); }

  std::optional<Reason> cannotMove() {
    if (rules() > 1 || !std::ranges::all_of(scenario_.units, isFixed)) return std::nullopt;
    const std::vector<std::string> names = namesOfUnits();
    return Reason{"fixed",
                  fmt::format("The planner cannot help here, since {} {} a fixed route or speed 0.",
                              listed(names), names.size() == 1 ? "has" : "each have"),
                  anyParting(scenario_, trials_.budget())};
  }

  std::optional<Reason> shutDoor() {
    const auto solvedWithOpen = [&](const auto& opens) {
      Scenario open = scenario_;
      for (Door& door : open.doors) {
        if (opens(door)) door.closed.clear();
      }
      return trials_.run(open).solved();
    };
    if (scenario_.doors.empty() || !solvedWithOpen([](const Door&) { return true; })) return std::nullopt;
    const auto culprit = std::ranges::find_if(scenario_.doors, [&](const Door& door) {
      return !door.closed.empty() && solvedWithOpen([&](const Door& each) { return each.cell == door.cell; });
    });
    const std::string lead = culprit == scenario_.doors.end() ? "Doors are shut when they are needed"
                                                              : culprit->name + " is shut when it is needed";
    const std::optional<Shortfall> late = shortfall();
    return Reason{
        "door",
        lead + (late ? ": " + late->words + '.' : fmt::format(". Otherwise {} could hold.", theRules())),
        pictureOf(late)};
  }

  std::optional<Reason> bystanders() {
    const std::vector<std::string>& names = essence_.bystanders;
    if (names.empty() || !essence_.settled) return std::nullopt;
    const std::optional<Shortfall> late = shortfall();
    const std::string lead = fmt::format("{} {} in the way", listed(names), names.size() == 1 ? "is" : "are");
    if (late) return Reason{"room", fmt::format("{}: {}.", lead, late->words), pictureOf(late)};
    return Reason{
        "room",
        fmt::format("{}, with no room to pass. Without {}, {} could hold.", lead, listed(names), theRules()),
        pictureOf(late)};
  }

  /// No rule ties the units to each other, and each is fine by itself.
  std::optional<Reason> crowding() {
    if (scenario_.units.size() < 2 || !scenario_.moments.empty()) return std::nullopt;
    if (std::ranges::any_of(scenario_.rules, [](const Rule& rule) { return !rule.region; })) {
      return std::nullopt;
    }
    std::vector<Patch> ways;
    for (int unit = 0; unit < std::ssize(scenario_.units); ++unit) {
      Scenario alone = scenario_;
      std::erase_if(alone.rules,
                    [&](const Rule& rule) { return std::ranges::count(rule.subjects, unit) == 0; });
      for (Rule& rule : alone.rules) rule.subjects = {unit};
      const Trial trial = trials_.run(withUnits(alone, {&unit, 1}));
      if (!trial.solved()) return std::nullopt;
      ways.push_back(
          {fmt::format("The way of {}, alone", scenario_.units[unit].name), spansOf(trial.plan.paths[0])});
    }
    return Reason{
        "room",
        fmt::format(
            "{} have no room to pass or to stand beside each other. Alone, each could keep its rules.",
            listed(namesOfUnits())),
        Picture{0, ways[0], ways[1]}};
  }

  std::optional<Reason> tooFar() {
    const std::optional<Shortfall> late = shortfall();
    std::vector<std::string> areas;
    for (int index = 0; index < rules(); ++index) {
      const Rule& rule = scenario_.rules[index];
      if (rule.keepsOut() && !(late && late->rule == index)) {
        areas.push_back(referenceOf(scenario_, rule));
      }
    }
    const int others = rules() - 1;
    if (others > 0 && std::ssize(areas) == others) {
      const std::string lead = fmt::format("Keeping out of {}", listed(areas));
      return Reason{
          "avoided",
          late ? fmt::format("{}, {}.", lead, late->words) : lead + " leaves no way to keep the other rule.",
          pictureOf(late)};
    }
    if (!late) return std::nullopt;
    const std::string lead = others == 0   ? ""
                             : others == 1 ? "Keeping the other rule too, "
                                           : fmt::format("Keeping the {} other rules too, ", others);
    return Reason{"far", lead + late->words + '.', pictureOf(late)};
  }

  std::optional<Picture> pictureOf(const std::optional<Shortfall>& late) {
    const std::optional<Picture> picture =
        late ? partingOf(scenario_, late->rule, trials_.budget()) : std::nullopt;
    return picture ? picture : anyParting(scenario_, trials_.budget());
  }

  /// The tick by which the rule has to have been met once.
  [[nodiscard]] std::optional<int> deadlineOf(const Rule& rule) const {
    if (rule.after || rule.moment || rule.pairwise()) return std::nullopt;
    if (rule.atEnd || (rule.sometime() && !rule.time.max)) return scenario_.lastTick;
    const std::int64_t tick =
        rule.sometime() ? rule.time.max->floorTimes(scenario_.rate) : rule.time.min.ceilTimes(scenario_.rate);
    return static_cast<int>(std::min<std::int64_t>(tick, scenario_.lastTick.value_or(limits::kLastTick)));
  }

  /// The scenario in which the rule need only be met once, by this tick.
  static Scenario metBy(Scenario eased, int index, int tick) {
    for (Rule& other : eased.rules) {
      if (!eased.lastTick || !other.atEnd || other.after) continue;
      other.atEnd = false;
      other.time = {Rational(*eased.lastTick, eased.rate), Rational(*eased.lastTick, eased.rate)};
    }
    Rule& rule = eased.rules[index];

    rule.verb = rule.unit ? Verb::Intercept : Verb::Reach;
    rule.duration = 0;
    rule.time = {0, Rational(tick, eased.rate)};
    if (eased.lastTick) eased.lastTick = std::max(*eased.lastTick, tick);
    return eased;
  }

  std::optional<Shortfall> shortfall() {
    std::vector<std::pair<int, int>> deadlines;
    for (int index = 0; index < rules(); ++index) {
      if (const auto tick = deadlineOf(scenario_.rules[index])) deadlines.emplace_back(*tick, index);
    }
    std::ranges::sort(deadlines, std::greater());
    const std::int64_t ample =
        std::int64_t{8} * (scenario_.map.width + scenario_.map.height) * scenario_.rate;
    for (const auto& [deadline, index] : deadlines) {
      int refutedUpTo = -1;
      const auto met = [&, rule = index](int tick) {
        const Trial trial = trials_.run(metBy(scenario_, rule, tick));
        if (trial.status == Status::Infeasible) refutedUpTo = std::max(refutedUpTo, tick);
        return trial.solved();
      };
      const std::optional<int> needed = leastPassing(
          deadline, static_cast<int>(std::min<std::int64_t>(deadline + ample, limits::kLastTick)), met);
      if (!needed || *needed == deadline || refutedUpTo != *needed - 1) continue;
      const Rule& rule = scenario_.rules[index];
      const bool one = rule.subjects.size() == 1;
      // The units that were left out may hold it up further.
      const bool exact = !essence_.crowded.rules[index].pairwise()
                             ? trials_.run(metBy(essence_.crowded, index, *needed)).solved()
                             : essence_.crowded.units.size() == scenario_.units.size();
      return Shortfall{
          index, fmt::format("{} {} {}{} to {}, but {} {}", subjectsOf(index), one ? "needs" : "need",
                             exact ? "" : "at least ", writeTime(scenario_, *needed), goalOf(scenario_, rule),
                             one ? "has" : "have", writeTime(scenario_, deadline))};
    }
    return std::nullopt;
  }

  Essence essence_;
  const Scenario& scenario_;
  Trials& trials_;
};

}  // namespace

Reason generalReason(std::size_t rules, bool minimal) {
  if (rules == 0) return {"clash", "Even without rules, a unit cannot avoid a collision or a shut door."};
  if (rules == 1) return {"other", "This rule cannot hold on this map, even without the others."};
  return {"other", fmt::format("These {} rules cannot hold together{}.", rules,
                               !minimal     ? ""
                               : rules == 2 ? ", though either can alone"
                                            : ", though without any one the rest can")};
}

std::optional<Picture> anyParting(const Scenario& scenario, Budget& budget) {
  for (auto rule = static_cast<int>(scenario.rules.size()); rule-- > 0;) {
    if (std::optional<Picture> picture = partingOf(scenario, rule, budget)) return picture;
  }
  return std::nullopt;
}

std::optional<Reason> reasonFor(const Scenario& scenario, const std::vector<int>& conflict, Trials& trials) {
  return Inquiry(essenceOf(scenario, conflict, trials), trials).run();
}

}  // namespace pincer::explaining
