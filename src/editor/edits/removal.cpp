#include "editor/edits/removal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/words.hpp"
#include "editor/live/narration.hpp"
#include "scenario/parts.hpp"
#include "scenario/rule_sentence.hpp"

namespace pincer::editor {
namespace {

using Kind = Item::Kind;
using NameSet = std::set<std::string>;

/// Erases the things with these names, and returns the new index of each of the others.
template <typename Thing>
std::vector<int> eraseNamed(std::vector<Thing>& things, const NameSet& gone) {
  std::vector<int> moved;
  moved.reserve(things.size());
  int kept = 0;
  for (const Thing& thing : things) moved.push_back(gone.contains(thing.name) ? -1 : kept++);
  std::erase_if(things, [&](const Thing& thing) { return gone.contains(thing.name); });
  return moved;
}

bool losesItsPoint(const Scenario& scenario, const Rule& rule, const NameSet& gone) {
  if (!rule.others.empty() && gone.contains(scenario.units[rule.others[0]].name)) return true;
  if (rule.region && gone.contains(scenario.regions[*rule.region].name)) return true;
  const auto left = std::ranges::count_if(
      rule.subjects, [&](int unit) { return !gone.contains(scenario.units[unit].name); });
  return left < std::ssize(rule.subjects) && left < (rule.pairwise() ? 2 : 1);
}

/// A group that goes leaves its rules and orders to those of its members that stay.
std::vector<std::string> subjectsLeft(const Scenario& scenario, const std::vector<std::string>& subjects,
                                      const NameSet& gone) {
  std::vector<std::string> names;
  for (const std::string& name : subjects) {
    const auto group = std::ranges::find(scenario.groups, name, &Group::name);
    if (!gone.contains(name)) {
      names.push_back(name);
    } else if (group != scenario.groups.end()) {
      for (const int unit : group->units) names.push_back(scenario.units[unit].name);
    }
  }
  std::erase_if(names, [&](const std::string& name) { return gone.contains(name); });
  return names;
}

/// Returns the sentences of those that were not among the items.
std::vector<std::string> removeOrders(Scenario& scenario, const Items& items, const NameSet& gone) {
  const auto unitGoes = [&](int unit) { return gone.contains(scenario.units[unit].name); };
  std::vector<std::string> casualties;
  std::vector<Order> kept;
  for (int index = 0; index < std::ssize(scenario.orders); ++index) {
    if (std::ranges::count(items, Item{Kind::Order, index}) > 0) continue;
    Order& order = scenario.orders[index];
    if ((order.prey && unitGoes(*order.prey)) || (order.place && gone.contains(order.place->name)) ||
        (!order.changesMap() && std::ranges::all_of(order.subjects, unitGoes))) {
      casualties.push_back(sentenceOf(scenario, order));
      continue;
    }
    order.subjectNames = subjectsLeft(scenario, order.subjectNames, gone);
    kept.push_back(std::move(order));
  }
  scenario.orders = std::move(kept);
  return casualties;
}

}  // namespace

Casualties removeItems(Scenario& scenario, const Items& items) {
  NameSet gone;
  std::vector<bool> asked(scenario.rules.size());
  for (const Item item : items) {
    if (item.kind == Kind::Rule) asked[item.index] = true;
    if (item.named()) gone.insert(nameOf(scenario, item));
  }
  const auto unitGoes = [&](int unit) { return gone.contains(scenario.units[unit].name); };
  for (const Group& group : scenario.groups) {
    if (std::ranges::all_of(group.units, unitGoes)) gone.insert(group.name);
  }
  std::vector<Rule> rules = scenario.rules;
  std::vector<int> kept;
  for (int index = 0; index < std::ssize(rules); ++index) {
    Rule& rule = rules[index];
    rule.subjectNames = subjectsLeft(scenario, rule.subjectNames, gone);
    if (!asked[index] && !rule.subjectNames.empty() && !losesItsPoint(scenario, rule, gone)) {
      kept.push_back(index);
    }
  }
  kept = withoutOrphans(scenario, std::move(kept));

  Casualties casualties{{}, removeOrders(scenario, items, gone)};
  for (int index = 0; index < std::ssize(rules); ++index) {
    if (!asked[index] && !std::ranges::binary_search(kept, index)) {
      casualties.rules.push_back(sentenceOf(scenario, scenario.rules[index]));
    }
  }
  eraseNamed(scenario.groups, gone);
  eraseNamed(scenario.doors, gone);
  for (Group& group : scenario.groups) std::erase_if(group.units, unitGoes);
  const std::vector<int> units = eraseNamed(scenario.units, gone);
  const std::vector<int> regions = eraseNamed(scenario.regions, gone);
  for (Group& group : scenario.groups) {
    for (int& unit : group.units) unit = units[unit];
  }
  for (Order& order : scenario.orders) {
    if (order.prey) order.prey = units[*order.prey];
  }
  scenario.rules.clear();
  for (const int index : kept) {
    Rule& rule = scenario.rules.emplace_back(std::move(rules[index]));
    for (int& other : rule.others) other = units[other];
    if (rule.region) rule.region = regions[*rule.region];
  }
  return casualties;
}

std::string casualtyNote(const char* lead, const Casualties& casualties) {
  constexpr std::size_t kListed = 4;
  std::vector<std::string> sentences = casualties.rules;
  sentences.insert(sentences.end(), casualties.orders.begin(), casualties.orders.end());
  if (sentences.empty()) return {};
  std::vector<std::string> counts;
  if (!casualties.rules.empty()) counts.push_back(counted(std::ssize(casualties.rules), "rule"));
  if (!casualties.orders.empty()) counts.push_back(counted(std::ssize(casualties.orders), "order"));
  std::string note = fmt::format("{} {}:", lead, listed(counts));
  for (std::size_t index = 0; index < std::min(sentences.size(), kListed); ++index) {
    note += "\n• " + sentences[index];
  }
  return sentences.size() > kListed ? fmt::format("{}\n• and {} more", note, sentences.size() - kListed)
                                    : note;
}

}  // namespace pincer::editor
