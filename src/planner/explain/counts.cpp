#include "planner/explain/counts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/words.hpp"
#include "grid/spans.hpp"
#include "planner/explain/phrases.hpp"
#include "planner/explain/pictures.hpp"
#include "planner/proofs/prover.hpp"
#include "scenario/limits.hpp"
#include "scenario/parts.hpp"
#include "scenario/rule_sentence.hpp"

namespace pincer::explaining {
namespace {

using proofs::Proof;

constexpr std::int64_t kWorkForCounting = 300'000'000;
constexpr std::size_t kMostClauses = 4;

class Speaker {
 public:
  Speaker(tactical::Context& context, Proof proof)
      : context_(context),
        scenario_(context.scenario()),
        proof_(std::move(proof)),
        count_(static_cast<int>(proof_.units.size())) {}

  std::optional<Reason> speak() {
    const bool several =
        std::ranges::count_if(proof_.units, [&](int unit) { return !isFixed(scenario_.units[unit]); }) > 1;
    switch (proof_.kind) {
      case Proof::Kind::Blocked: return blocked();
      case Proof::Kind::Room: return count_ > 1 && proof_.room > 0 ? room() : std::nullopt;
      case Proof::Kind::Packing: return packing();
      case Proof::Kind::Order: return several ? std::optional(order()) : std::nullopt;
      case Proof::Kind::Placement:
        return proof_.anywhere || (several && !hasBystanders()) ? std::optional(placement()) : std::nullopt;
      case Proof::Kind::Gap: return proof_.room > 0 ? std::optional(gap()) : std::nullopt;
      case Proof::Kind::Visits: return proof_.room > 0 ? std::optional(visits()) : std::nullopt;
      case Proof::Kind::Times:
      case Proof::Kind::Far:
      case Proof::Kind::Sweep: break;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string who() const { return namesOf(scenario_, proof_.units); }
  [[nodiscard]] std::string timeOf(std::int64_t ticks) const {
    return Rational(ticks, scenario_.rate).toString();
  }
  [[nodiscard]] const std::string& momentOf(int event) const {
    return scenario_.moments[event - kFirstMoment];
  }
  [[nodiscard]] bool among(int unit) const { return std::ranges::count(proof_.units, unit) > 0; }

  [[nodiscard]] bool hasBystanders() const {
    std::set<int> parties;
    for (const Rule& rule : scenario_.rules) {
      for (const int unit : partiesTo(rule)) parties.insert(unit);
    }
    return parties.size() < scenario_.units.size();
  }

  /// " at the end", " at time 3", " 2 after grab". Empty if a unit may choose the tick.
  [[nodiscard]] std::string when() const {
    const auto [event, from, to] = proof_.when;
    if (from != to) return "";
    if (event < kFirstMoment) return event == kEnd ? " at the end" : " at time " + timeOf(from);
    return (from == 0 ? " at " : ' ' + timeOf(from) + " after ") + momentOf(event);
  }

  /// "by time 12", "within 8 of grab".
  [[nodiscard]] std::string byWhen() const {
    const Interval& ticks = proof_.when;
    if (ticks.open()) return "before it shuts for good";
    return ticks.event == kStart ? "by time " + timeOf(ticks.to)
                                 : fmt::format("within {} of {}", timeOf(ticks.to), momentOf(ticks.event));
  }

  [[nodiscard]] Reason pictured(const char* kind, std::string text, const std::string& caption,
                                std::string note) const {
    std::vector<Cell> starts;
    starts.reserve(proof_.units.size());
    for (const int unit : proof_.units) starts.push_back(scenario_.units[unit].start);
    const Interval& ticks = proof_.when;
    const std::int64_t tick =
        ticks.event == kStart && !ticks.open() ? ticks.to : scenario_.lastTick.value_or(0);
    Picture picture{static_cast<int>(std::min<std::int64_t>(tick, limits::kLastTick)),
                    {fmt::format("Where {} start", who()), spansOf(std::move(starts))},
                    {proof_.cells.empty() ? "" : caption, proof_.cells}};
    picture.mark = markOn(proof_.cells.empty() ? picture.have.cells : proof_.cells, std::move(note));
    return {kind, std::move(text), std::move(picture)};
  }

  /// What the rules with a reference ask of the most of these units, and of which.
  [[nodiscard]] std::pair<std::string, std::vector<int>> commonState() const {
    std::map<std::string, std::set<int>> bound;
    for (const int index : proof_.rules) {
      const Rule& rule = scenario_.rules[index];
      for (const int unit : rule.subjects) {
        if (!rule.pairwise() && among(unit)) bound[stateOf(scenario_, rule)].insert(unit);
      }
    }
    if (bound.empty()) return {};
    const auto most =
        std::ranges::max_element(bound, {}, [](const auto& entry) { return entry.second.size(); });
    return {most->first, {most->second.begin(), most->second.end()}};
  }

  [[nodiscard]] std::optional<Reason> room() const {
    const auto [state, bound] = commonState();
    std::vector<int> others = proof_.units;
    std::erase_if(others, [&, &sent = bound](int unit) { return std::ranges::count(sent, unit) > 0; });
    const bool fixedOthers =
        std::ranges::all_of(others, [&](int unit) { return isFixed(scenario_.units[unit]); });
    const std::string cells = counted(proof_.room, "cell");
    const std::string lead = fmt::format("{} would {}have to be {}{}", namesOf(scenario_, bound),
                                         bound.size() == 2 ? "both " : "", state, when());
    std::string text = fmt::format("{} have only {} between them{}.", who(), cells, when());
    if (others.empty()) {
      text = lead + (proof_.room == 1 ? ", and a cell holds only one unit."
                     : proof_.anywhere
                         ? fmt::format(", and there are never more than {} such cells.", proof_.room)
                         : fmt::format(", and there is room for only {}.", proof_.room));
    } else if (fixedOthers && !bound.empty()) {
      const std::ptrdiff_t left = proof_.room - std::ssize(others);
      text = fmt::format("{}, and {} leave{} {}.", lead, namesOf(scenario_, others),
                         others.size() == 1 ? "s" : "",
                         left > 0 ? fmt::format("room for only {}", left) : "no room there");
    }
    return pictured("room", text, "The " + (proof_.room == 1 ? "only cell" : cells) + " that would do",
                    fmt::format("{}, {}{}", counted(count_, "unit"), cells, when()));
  }

  [[nodiscard]] Reason packing() const {
    std::vector<std::string> states;
    for (const int index : proof_.rules) {
      const Rule& rule = scenario_.rules[index];
      const auto binds = [&](int unit) { return std::ranges::count(rule.subjects, unit) > 0; };
      if (std::ranges::all_of(proof_.units, binds)) states.push_back(stateOf(scenario_, rule));
    }
    const std::string limit =
        proof_.room < 2 ? "no two can be" : fmt::format("at most {} can be", proof_.room);
    return pictured("room",
                    fmt::format("{} would have to be {}{}, and {}.", who(), listed(states), when(), limit),
                    "The cells that they could have", fmt::format("Only {} fit{}", proof_.room, when()));
  }

  [[nodiscard]] Reason order() const {
    return pictured(
        "room",
        fmt::format(
            "{} have no room to pass, so they keep their order {}. The rules need them in another order{}.",
            who(), proof_.ring ? "round the ring" : "along the corridor", when()),
        "The cells that they cannot leave", "No room to pass");
  }

  [[nodiscard]] Reason placement() const {
    std::vector<std::string> clauses;
    for (const int index : proof_.rules) {
      const Rule& rule = scenario_.rules[index];
      if (std::ranges::none_of(partiesTo(rule), [&](int unit) { return among(unit); })) continue;
      const char* verb = clauses.empty() ? "would have to be" : rule.subjects.size() == 1 ? "is" : "are";
      clauses.push_back(
          fmt::format("{} {} {}", namesOf(scenario_, rule.subjects), verb, stateOf(scenario_, rule)));
    }
    std::string wanted =
        fmt::format("{} would have to keep {} rules at once{}", who(), clauses.size(), when());
    if (!clauses.empty() && clauses.size() <= kMostClauses) {
      wanted = clauses[0] + when();
      if (clauses.size() > 1) wanted += ", while " + listed(std::span(clauses).subspan(1));
    }
    return pictured("contradiction",
                    fmt::format("{}. They cannot stand like that {}.", wanted,
                                proof_.anywhere ? "on any map" : "anywhere that they can get to"),
                    "", "No way to stand" + when());
  }

  [[nodiscard]] Reason gap() const {
    const Box box = boundsOf(proof_.cells);
    const auto door = std::ranges::find(scenario_.doors, box.low, &Door::cell);
    const std::string place = !box.single() ? "the narrows"
                              : door != scenario_.doors.end()
                                  ? door->name
                                  : fmt::format("the gap at {},{}", box.low.x, box.low.y);
    const std::string text =
        proof_.when.open() ? fmt::format("{} would have to get through {}, and only {} can {}.", who(), place,
                                         proof_.room, byWhen())
                           : fmt::format("{} would have to get through {} to arrive {}, and only {} can.",
                                         who(), place, byWhen(), proof_.room);
    return pictured(
        "room", text, "Where they pass one at a time",
        fmt::format("{} of {} pass {}", proof_.room, count_, proof_.when.open() ? "in time" : byWhen()));
  }

  [[nodiscard]] Reason visits() const {
    return pictured("room",
                    fmt::format("{} would have to take turns {}, and their window has time for only {}.",
                                who(), stateOf(scenario_, scenario_.rules[proof_.rules[0]]), proof_.room),
                    "Where they take turns", fmt::format("{} turns for {} units", proof_.room, count_));
  }

  [[nodiscard]] std::optional<Reason> blocked() const {
    const int unit = proof_.units[0];
    const Rule& rule = scenario_.rules[proof_.rules[0]];
    std::vector<int> others;
    for (int other = 0; other < std::ssize(scenario_.units); ++other) {
      if (other != unit && !neverMoves(scenario_.units[other])) others.push_back(other);
    }
    const std::string& name = scenario_.units[unit].name;
    Picture picture{0,
                    {fmt::format("Where {} can get to", name), proof_.cells},
                    {"Where the rule wants " + name, cellsKeeping(context_, proof_.rules[0], {})}};
    picture.mark = markOn(picture.need.cells, "Blocked for good");
    return Reason{
        "room",
        fmt::format("{} can never {}: {} {} in the way, with no room to step aside.", name,
                    goalOf(scenario_, rule), namesOf(scenario_, others), others.size() == 1 ? "is" : "are"),
        std::move(picture)};
  }

  tactical::Context& context_;
  const Scenario& scenario_;
  Proof proof_;
  int count_;
};

}  // namespace

Pausable<std::optional<Reason>> countedReason(const Scenario& scenario, Budget& budget) {
  tactical::Context context(scenario, budget);
  const std::vector<int> rules = allRulesOf(scenario);
  proofs::Prover prover(context, rules, proofs::Prover::Arguments::Counting);
  const std::int64_t end = budget.spent() + kWorkForCounting;
  std::optional<Reason> best;
  int bestRank = 0;
  while (prover.nextAllowance() && budget.spent() + *prover.nextAllowance() <= end) {
    std::optional<Proof> proof = co_await prover.attempt();
    if (!proof) continue;
    // A number says more than that a search has failed, and a search says more if it holds on any map.
    const int rank = proof->kind == Proof::Kind::Placement ? (proof->anywhere ? 2 : 1) : 3;
    if (rank <= bestRank) continue;
    if (std::optional<Reason> reason = Speaker(context, std::move(*proof)).speak()) {
      best = std::move(reason);
      bestRank = rank;
    }
    if (bestRank == 3) break;
  }
  co_return best;
}

}  // namespace pincer::explaining
