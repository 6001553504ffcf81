#include "planner/explain/essence.hpp"

#include <algorithm>
#include <set>

#include "planner/cores.hpp"
#include "planner/explain/conflicts.hpp"
#include "planner/explain/phrases.hpp"

namespace pincer::explaining {
namespace {

constexpr std::size_t kMostPieces = 32;

Pausable<> dismissBystanders(Essence& essence, Trials& trials) {
  const Scenario& scenario = essence.scenario;
  std::set<int> parties;
  for (const Rule& rule : scenario.rules) {
    for (const int unit : partiesTo(rule)) parties.insert(unit);
  }
  const auto with = [&](const std::vector<int>& others) {
    std::set<int> units = parties;
    units.insert(others.begin(), others.end());
    return withUnits(scenario, std::vector(units.begin(), units.end()));
  };
  std::vector<int> others;
  for (int unit = 0; unit < std::ssize(scenario.units); ++unit) {
    if (!parties.contains(unit)) others.push_back(unit);
  }
  const SubsetTest test = [&](const std::vector<int>& some) -> Pausable<Status> {
    const Scenario part = with(some);
    co_return co_await trials.statusOf(part);
  };
  if (!others.empty()) {
    std::vector<int> nobody;
    const Status status = co_await test(nobody);
    if (status == Status::Infeasible) others.clear();
  }
  essence.settled = co_await shrink(others, test);
  essence.bystanders = others;
  // They are numbered as in the smaller scenario.
  for (int& unit : essence.bystanders) {
    const auto before = [&](int other) { return other < unit; };
    unit = static_cast<int>(std::ranges::count_if(parties, before) + std::ranges::count_if(others, before));
  }
  essence.scenario = with(others);
}

/// Rules about one subject each, which together say the same.
std::vector<Rule> piecesOf(const Rule& rule) {
  std::vector<Rule> pieces;
  if (rule.anyOf) return pieces;
  for (std::size_t index = 0; index < rule.subjects.size() && pieces.size() < kMostPieces; ++index) {
    for (std::size_t earlier = 0; earlier < (rule.pairwise() ? index : 1); ++earlier) {
      Rule& piece = pieces.emplace_back(rule);
      piece.subjects.assign(1, rule.subjects[index]);
      if (!rule.pairwise()) continue;
      if (usesSight(rule.conditions)) {
        // Only in a rule among its subjects does a word of sight go both ways.
        piece.subjects.insert(piece.subjects.begin(), rule.subjects[earlier]);
      } else {
        piece.verb = Verb::Follow;
        piece.others = {rule.subjects[earlier]};
      }
      if (earlier > 0) piece.conditions = betweenLaterSubjects(rule.conditions);
    }
  }
  return pieces;
}

/// Keeps only those members of a group that the rule has to refer to.
Pausable<> narrowReference(Scenario& scenario, Rule& rule, Trials& trials) {
  std::vector<int> members = rule.others;
  const std::size_t all = members.size();
  const SubsetTest test = [&](const std::vector<int>& some) -> Pausable<Status> {
    if (some.empty()) co_return Status::Solved;
    rule.others = some;
    co_return co_await trials.statusOf(scenario);
  };
  co_await shrink(members, test);
  rule.others = members;
  if (members.size() == all) co_return;
  rule.groupName = members.size() > kMostNamed ? std::to_string(members.size()) + " of " + rule.groupName
                                               : namesOf(scenario, members);
}

}  // namespace

Pausable<Essence> essenceOf(const Scenario& scenario, const std::vector<int>& conflict, Trials& trials) {
  Essence essence{.whole = &scenario, .rules = static_cast<int>(conflict.size())};
  essence.crowded = essence.scenario = sceneOfConflict(scenario, conflict);
  const auto errands = [&](const Scenario& each) {
    return std::ranges::count_if(each.rules, [&](const Rule& rule) {
      return rule.sometime() && !rule.weight && rule.subjects == scenario.rules[conflict.back()].subjects;
    });
  };
  essence.sample = conflict.size() > 2 && errands(essence.crowded) < errands(scenario);
  co_await dismissBystanders(essence, trials);
  for (Rule& rule : essence.scenario.rules) {
    const Rule whole = rule;
    const std::vector<Rule> pieces = piecesOf(whole);
    for (const Rule& piece : pieces) {
      rule = piece;
      if (pieces.size() == 1) break;
      const Status status = co_await trials.statusOf(essence.scenario);
      if (status == Status::Infeasible) break;
      rule = whole;
    }
    if (rule.others.size() > 1) co_await narrowReference(essence.scenario, rule, trials);
    // It is the unit that can move of which something is asked.
    const std::vector<Unit>& units = essence.scenario.units;
    if (rule.others.size() == 1 && rule.subjects.size() == 1 && isSymmetric(rule.conditions) &&
        isFixed(units[rule.subjects[0]]) && !isFixed(units[rule.others[0]])) {
      std::swap(rule.subjects[0], rule.others[0]);
      rule.groupName.clear();
    }
  }
  co_await dismissBystanders(essence, trials);
  co_return essence;
}

}  // namespace pincer::explaining
