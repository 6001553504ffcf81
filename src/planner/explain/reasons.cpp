// Each reason is a claim that a trial or a set of cells bears out. They are tried from the plainest on.
#include "planner/explain/reasons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

  Pausable<std::optional<Reason>> run() {
    if (scenario_.rules.empty()) co_return clash();
    const std::array questions{&Inquiry::brokenAtTheStart, &Inquiry::walledOff, &Inquiry::contradiction,
                               &Inquiry::cannotMove,       &Inquiry::shutDoor,  &Inquiry::bystanders,
                               &Inquiry::crowding,         &Inquiry::tooFar};
    for (const auto ask : questions) {
      // NOLINTNEXTLINE(misc-const-correctness): awaiting it takes its result.
      Pausable<std::optional<Reason>> asking = (this->*ask)();
      std::optional<Reason> reason = co_await asking;
      if (reason) co_return reason;
    }
    co_return std::nullopt;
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

  Pausable<std::optional<Reason>> brokenAtTheStart() {
    const Plan start = standingStill(scenario_);
    for (int index = 0; index < rules(); ++index) {
      Rule rule = scenario_.rules[index];
      if (rule.after || rule.atEnd || rule.time.min != 0 || rule.sometime()) continue;
      rule.time.max = 0;
      const RuleVerdict verdict = check::judgeRule(scenario_, start, rule);
      if (verdict.held) continue;
      std::optional<Picture> picture = co_await partingOf(scenario_, index, trials_.budget());
      co_return Reason{"start",
                       fmt::format("The rule applies from time 0, but at the start {}.", verdict.reason),
                       std::move(picture)};
    }
    co_return std::nullopt;
  }

  Pausable<std::optional<Reason>> walledOff() {
    for (int index = 0; index < rules(); ++index) {
      const Rule& rule = scenario_.rules[index];
      if (rule.subjects.size() != 1) continue;
      std::optional<Picture> picture = co_await wallBetween(scenario_, index, trials_.budget());
      if (!picture) continue;
      if (picture->need.cells.empty()) {
        co_return Reason{"nowhere", fmt::format("There is no free cell on which {} would be {}.",
                                                subjectsOf(index), stateOf(scenario_, rule))};
      }
      co_return Reason{
          "walled",
          fmt::format("{} is walled off, and can never {}.", subjectsOf(index), goalOf(scenario_, rule)),
          std::move(picture)};
    }
    co_return std::nullopt;
  }

  Pausable<std::optional<Reason>> contradiction() { co_return contradictionIn(scenario_, trials_.budget()); }

  Pausable<std::optional<Reason>> cannotMove() {
    if (rules() > 1 || !std::ranges::all_of(scenario_.units, isFixed)) co_return std::nullopt;
    const std::vector<std::string> names = namesOfUnits();
    std::optional<Picture> picture = co_await anyParting(scenario_, trials_.budget());
    co_return Reason{"fixed",
                     fmt::format("The planner cannot help here, since {} {} a fixed route or speed 0.",
                                 listed(names), names.size() == 1 ? "has" : "each have"),
                     std::move(picture)};
  }

  /// With the doors on that cell always open, or else with all of them.
  Pausable<bool> solvedWithOpen(const Cell* cell) {
    Scenario open = scenario_;
    for (Door& door : open.doors) {
      if (cell == nullptr || door.cell == *cell) door.closed.clear();
    }
    const Status status = co_await trials_.statusOf(open);
    co_return status == Status::Solved;
  }

  Pausable<std::optional<Reason>> shutDoor() {
    if (scenario_.doors.empty()) co_return std::nullopt;
    const bool doorsMatter = co_await solvedWithOpen(nullptr);
    if (!doorsMatter) co_return std::nullopt;
    std::string lead = "Doors are shut when they are needed";
    for (const Door& door : scenario_.doors) {
      if (door.closed.empty()) continue;
      const bool culprit = co_await solvedWithOpen(&door.cell);
      if (!culprit) continue;
      lead = door.name + " is shut when it is needed";
      break;
    }
    const std::optional<Shortfall> late = co_await shortfall();
    lead += late ? ": " + late->words + '.' : fmt::format(". Otherwise {} could hold.", theRules());
    co_return co_await pictured("door", lead, late);
  }

  Pausable<std::optional<Reason>> bystanders() {
    const std::vector<std::string>& names = essence_.bystanders;
    if (names.empty() || !essence_.settled) co_return std::nullopt;
    const std::optional<Shortfall> late = co_await shortfall();
    std::string text = fmt::format("{} {} in the way", listed(names), names.size() == 1 ? "is" : "are");
    text +=
        late ? fmt::format(": {}.", late->words)
             : fmt::format(", with no room to pass. Without {}, {} could hold.", listed(names), theRules());
    co_return co_await pictured("room", text, late);
  }

  /// No rule ties the units to each other, and each is fine by itself.
  Pausable<std::optional<Reason>> crowding() {
    if (scenario_.units.size() < 2 || !scenario_.moments.empty()) co_return std::nullopt;
    if (std::ranges::any_of(scenario_.rules, [](const Rule& rule) { return !rule.region; })) {
      co_return std::nullopt;
    }
    std::vector<Patch> ways;
    for (int unit = 0; unit < std::ssize(scenario_.units); ++unit) {
      Scenario alone = scenario_;
      std::erase_if(alone.rules,
                    [&](const Rule& rule) { return std::ranges::count(rule.subjects, unit) == 0; });
      for (Rule& rule : alone.rules) rule.subjects = {unit};
      alone = withUnits(alone, {&unit, 1});
      const Trial trial = co_await trials_.run(alone);
      if (!trial.solved()) co_return std::nullopt;
      ways.push_back(
          {fmt::format("The way of {}, alone", scenario_.units[unit].name), spansOf(trial.plan.paths[0])});
    }
    co_return Reason{
        "room",
        fmt::format(
            "{} have no room to pass or to stand beside each other. Alone, each could keep its rules.",
            listed(namesOfUnits())),
        Picture{0, ways[0], ways[1]}};
  }

  Pausable<std::optional<Reason>> tooFar() {
    const std::optional<Shortfall> late = co_await shortfall();
    std::vector<std::string> areas;
    for (int index = 0; index < rules(); ++index) {
      const Rule& rule = scenario_.rules[index];
      if (rule.keepsOut() && !(late && late->rule == index)) {
        areas.push_back(referenceOf(scenario_, rule));
      }
    }
    const int others = rules() - 1;
    if (others > 0 && std::ssize(areas) == others) {
      std::string text = fmt::format("Keeping out of {}", listed(areas));
      text += late ? fmt::format(", {}.", late->words) : " leaves no way to keep the other rule.";
      co_return co_await pictured("avoided", text, late);
    }
    if (!late) co_return std::nullopt;
    std::string text;
    if (others == 1) text = "Keeping the other rule too, ";
    if (others > 1) text = fmt::format("Keeping the {} other rules too, ", others);
    text += late->words + '.';
    co_return co_await pictured("far", text, late);
  }

  Pausable<Reason> pictured(const char* kind, const std::string& text, const std::optional<Shortfall>& late) {
    std::optional<Picture> picture;
    if (late) picture = co_await partingOf(scenario_, late->rule, trials_.budget());
    if (!picture) picture = co_await anyParting(scenario_, trials_.budget());
    co_return Reason{kind, text, std::move(picture)};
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

  Pausable<std::optional<Shortfall>> shortfall() {
    std::vector<std::pair<int, int>> deadlines;
    for (int index = 0; index < rules(); ++index) {
      if (const auto tick = deadlineOf(scenario_.rules[index])) deadlines.emplace_back(*tick, index);
    }
    std::ranges::sort(deadlines, std::greater());
    const std::int64_t ample =
        std::int64_t{8} * (scenario_.map.width + scenario_.map.height) * scenario_.rate;
    for (const std::pair<int, int>& entry : deadlines) {
      const int deadline = entry.first;
      const int index = entry.second;
      int refutedUpTo = -1;
      const NumberTest met = [&](int tick) -> Pausable<bool> {
        const Scenario eased = metBy(scenario_, index, tick);
        const Status status = co_await trials_.statusOf(eased);
        if (status == Status::Infeasible) refutedUpTo = std::max(refutedUpTo, tick);
        co_return status == Status::Solved;
      };
      const auto latest = static_cast<int>(std::min<std::int64_t>(deadline + ample, limits::kLastTick));
      const std::optional<int> needed = co_await leastPassing(deadline, latest, met);
      if (!needed || *needed == deadline || refutedUpTo != *needed - 1) continue;
      const Rule& rule = scenario_.rules[index];
      const bool one = rule.subjects.size() == 1;
      // The units that were left out may hold it up further.
      bool exact = essence_.crowded.units.size() == scenario_.units.size();
      if (!essence_.crowded.rules[index].pairwise()) {
        const Scenario eased = metBy(essence_.crowded, index, *needed);
        const Status status = co_await trials_.statusOf(eased);
        exact = status == Status::Solved;
      }
      co_return Shortfall{
          index, fmt::format("{} {} {}{} to {}, but {} {}", subjectsOf(index), one ? "needs" : "need",
                             exact ? "" : "at least ", writeTime(scenario_, *needed), goalOf(scenario_, rule),
                             one ? "has" : "have", writeTime(scenario_, deadline))};
    }
    co_return std::nullopt;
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

Pausable<std::optional<Picture>> anyParting(const Scenario& scenario, Budget& budget) {
  std::optional<Picture> picture;
  for (auto rule = static_cast<int>(scenario.rules.size()); !picture && rule-- > 0;) {
    picture = co_await partingOf(scenario, rule, budget);
  }
  co_return picture;
}

Pausable<std::optional<Reason>> reasonFor(const Scenario& scenario, const std::vector<int>& conflict,
                                          Trials& trials) {
  Essence essence = co_await essenceOf(scenario, conflict, trials);
  Inquiry inquiry(std::move(essence), trials);
  co_return co_await inquiry.run();
}

}  // namespace pincer::explaining
