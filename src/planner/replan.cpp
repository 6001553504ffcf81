#include "planner/replan.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "planner/tactical/lengths.hpp"
#include "planner/tactical/search.hpp"
#include "scenario/parts.hpp"

namespace pincer {
namespace {

/// In sweeps of all units' sets: well under what planning afresh takes.
constexpr std::int64_t kSweepsAllowed = 20;
constexpr std::int64_t kLeastAllowance = 2'000'000;

bool sameSetting(const Scenario& a, const Scenario& b) {
  const auto sameDoor = [](const Door& x, const Door& y) {
    return std::tie(x.cell, x.closed, x.period, x.until) == std::tie(y.cell, y.closed, y.period, y.until);
  };
  return std::tie(a.moves, a.rate, a.lastTick, a.map) == std::tie(b.moves, b.rate, b.lastTick, b.map) &&
         std::ranges::equal(a.doors, b.doors, sameDoor);
}

/// Compares two versions of a scenario.
class Differences {
 public:
  Differences(const Scenario& before, const Scenario& after) : before_(before), after_(after) {
    std::map<std::string_view, int> indices;
    for (int unit = 0; unit < std::ssize(after.units); ++unit) indices[after.units[unit].name] = unit;
    for (const Unit& unit : before.units) {
      const auto found = indices.find(unit.name);
      renumbered_.push_back(found == indices.end() ? kNobody : found->second);
    }
  }

  [[nodiscard]] int renumbered(int unit) const { return renumbered_[unit]; }

  [[nodiscard]] std::vector<bool> untouchedUnits() const {
    std::vector<bool> untouched(after_.units.size());
    for (int unit = 0; unit < std::ssize(before_.units); ++unit) {
      if (renumbered(unit) == kNobody) continue;
      const auto fields = [](const Unit& of) {
        return std::tie(of.start, of.speed, of.scripted, of.route, of.loops, of.sight, of.cone, of.facing);
      };
      untouched[renumbered(unit)] = fields(before_.units[unit]) == fields(after_.units[renumbered(unit)]);
    }
    std::vector<bool> matched(before_.rules.size());
    std::size_t next = 0;
    for (const Rule& rule : after_.rules) {
      // Rules mostly keep their order, so the search goes on from the last match.
      std::size_t tried = 0;
      for (; tried < matched.size() && !same(before_.rules[next], rule); ++tried) {
        next = (next + 1) % matched.size();
      }
      if (tried < matched.size()) matched[next] = true;
      for (const int unit : tried < matched.size() ? std::vector<int>{} : partiesTo(rule)) {
        untouched[unit] = false;
      }
    }
    for (std::size_t rule = 0; rule < matched.size(); ++rule) {
      for (const int unit : matched[rule] ? std::vector<int>{} : partiesTo(before_.rules[rule])) {
        if (renumbered(unit) != kNobody) untouched[renumbered(unit)] = false;
      }
    }
    return untouched;
  }

 private:
  [[nodiscard]] bool same(const Rule& old, const Rule& rule) const {
    const auto fields = [](const Rule& of) {
      return std::tie(of.verb, of.conditions, of.time, of.atEnd, of.duration, of.moment, of.after, of.weight,
                      of.until, of.anyOf);
    };
    if (fields(old) != fields(rule) || old.region.has_value() != rule.region.has_value()) return false;
    if (rule.region && before_.regions[*old.region].spans != after_.regions[*rule.region].spans) return false;
    const auto now = [&](int unit) { return renumbered(unit); };
    return std::ranges::equal(old.subjects, rule.subjects, {}, now) &&
           std::ranges::equal(old.others, rule.others, {}, now);
  }

  const Scenario& before_;
  const Scenario& after_;
  std::vector<int> renumbered_;
};

}  // namespace

Guess carryOver(const Precedent& earlier, const Scenario& scenario) {
  const Differences differences(earlier.scenario, scenario);
  Guess guess{std::vector<Path>(scenario.units.size())};
  for (int unit = 0; unit < std::ssize(earlier.plan.paths); ++unit) {
    if (differences.renumbered(unit) != kNobody) {
      guess.paths[differences.renumbered(unit)] = earlier.plan.paths[unit];
    }
  }
  // Which optional rules fit may change with any edit.
  const bool softRules =
      std::ranges::any_of(scenario.rules, [](const Rule& rule) { return rule.weight.has_value(); });
  if (softRules || !sameSetting(earlier.scenario, scenario)) return guess;
  guess.frozen = differences.untouchedUnits();
  const std::vector<std::string>& names = earlier.scenario.moments;
  for (const std::string& name : scenario.moments) {
    const auto same = std::ranges::find(names, name);
    guess.moments.push_back(same == names.end() ? -1 : earlier.plan.moments[same - names.begin()]);
  }
  for (const Rule& rule : scenario.rules) {
    const auto frozen = [&](int unit) -> bool { return guess.frozen[unit]; };
    if (rule.moment && !std::ranges::all_of(partiesTo(rule), frozen)) guess.moments[*rule.moment] = -1;
  }
  return guess;
}

Pausable<std::optional<Plan>> planAroundFrozen(tactical::Context& context, std::span<const int> rules,
                                               const Guess& guess, int lastTick) {
  tactical::Terms terms{.guesses = guess.paths, .frozen = guess.frozen};
  const Scenario& scenario = context.scenario();
  if (!scenario.lastTick && lastTick < tactical::shortestLength(context, rules)) co_return std::nullopt;
  std::optional<Plan> plan;
  for (int ring = 0; ring < 2 && !plan && std::ranges::count(terms.frozen, true) > 0; ++ring) {
    co_await runWithin(context.budget(),
                       kLeastAllowance + kSweepsAllowed * tactical::domainWords(context, lastTick),
                       [&]() -> Pausable<> {
                         const tactical::Problem problem(context, rules, lastTick, terms);
                         plan = co_await tactical::search(problem);
                         if (plan) plan = tactical::trimmed(std::move(*plan), problem, rules);
                       });
    const std::vector<bool> frozen = terms.frozen;
    for (const Rule& rule : scenario.rules) {
      const std::vector<int> parties = partiesTo(rule);
      if (rule.region || std::ranges::all_of(parties, [&](int unit) { return frozen[unit]; })) continue;
      for (const int unit : parties) terms.frozen[unit] = terms.frozen[unit] && scenario.units[unit].scripted;
    }
  }
  co_return plan;
}

}  // namespace pincer
