#include "scenario/parts.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "scenario/route.hpp"
#include "scenario/triggers.hpp"

namespace pincer {

std::vector<int> allRulesOf(const Scenario& scenario) {
  std::vector<int> rules(scenario.rules.size());
  std::iota(rules.begin(), rules.end(), 0);
  return rules;
}

std::vector<int> requiredRules(const Scenario& scenario) {
  std::vector<int> rules;
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    if (!scenario.rules[rule].weight) rules.push_back(rule);
  }
  return rules;
}

bool keepsNear(const Rule& rule) {
  const auto* walk = rule.conditions.find<WalkingDistance>();
  const bool near = bandOf(rule.conditions).max || (walk != nullptr && walk->range.max) ||
                    rule.conditions.has(Seeing{}) || rule.conditions.has(Seen{});
  return near && !rule.region && !rule.sometime() && !rule.atEnd && !rule.anyOf;
}

bool isDirected(const Scenario& scenario) {
  return scenario.style != Style::Quick || scenario.seed != 0 ||
         std::ranges::count(scenario.rules, Verb::Wander, &Rule::verb) > 0;
}

Scenario undirected(Scenario scenario) {
  scenario.style = Style::Quick;
  scenario.seed = 0;
  for (Rule& rule : scenario.rules) {
    if (rule.verb == Verb::Wander) rule.verb = Verb::Stay;
  }
  return scenario;
}

std::vector<int> doorCuesOf(const Scenario& scenario) {
  std::set<int> cues;
  for (const Door& door : scenario.doors) {
    if (door.until) cues.insert(*door.until);
  }
  return {cues.begin(), cues.end()};
}

bool hasPatrols(const Scenario& scenario) {
  return std::ranges::any_of(scenario.units, patrols);
}

std::vector<int> membersOf(const Group& group) {
  const std::set<int> members(group.units.begin(), group.units.end());
  return {members.begin(), members.end()};
}

std::vector<int> partiesTo(const Rule& rule) {
  std::vector<int> units = rule.subjects;
  for (const int other : rule.others) {
    if (std::ranges::count(rule.subjects, other) == 0) units.push_back(other);
  }
  return units;
}

std::vector<int> momentsOf(const Rule& rule) {
  std::vector<int> moments = rule.after;
  if (rule.moment) moments.push_back(*rule.moment);
  if (rule.until) moments.push_back(*rule.until);
  return moments;
}

Rule aboutCells(Scenario& scenario, Rule rule, Verb verb, std::vector<Cell> cells) {
  std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
  const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::x);
  Region region{.shape = Region::Shape::Cells,
                .bounds = {{west.x, cells.front().y}, {east.x, cells.back().y}}};
  for (const Cell cell : cells) region.spans.push_back({cell.y, cell.x, cell.x});
  region.points = std::move(cells);
  rule.verb = verb;
  rule.conditions = {Containment{verb == Verb::Stay}};
  rule.region = static_cast<int>(scenario.regions.size());
  scenario.regions.push_back(std::move(region));
  return rule;
}

std::vector<int> withoutOrphans(const Scenario& scenario, std::vector<int> rules) {
  for (bool changed = true; changed;) {
    std::set<std::optional<int>> named;
    for (const int rule : rules) named.insert(scenario.rules[rule].moment);
    const auto unnamed = [&](int moment) { return !named.contains(moment); };
    changed = std::erase_if(rules, [&](int rule) {
                return std::ranges::any_of(momentsOf(scenario.rules[rule]), unnamed);
              }) > 0;
  }
  return rules;
}

Scenario withRules(const Scenario& scenario, std::span<const int> rules) {
  Scenario part = scenario;
  part.rules.clear();
  part.moments.clear();
  std::vector<std::optional<int>> renumbered(scenario.moments.size());
  for (const int index : rules) {
    const std::optional<int> moment = part.rules.emplace_back(scenario.rules[index]).moment;
    if (!moment || renumbered[*moment]) continue;
    renumbered[*moment] = static_cast<int>(part.moments.size());
    part.moments.push_back(scenario.moments[*moment]);
  }
  for (Rule& rule : part.rules) {
    if (rule.moment) rule.moment = renumbered[*rule.moment];
    if (rule.until) rule.until = renumbered[*rule.until];
    std::erase_if(rule.after, [&](int moment) { return !renumbered[moment]; });
    for (int& moment : rule.after) moment = *renumbered[moment];
  }
  for (Door& door : part.doors) {
    if (door.until) door.until = renumbered[*door.until];
  }
  std::erase_if(part.orders, [&](const Order& order) { return !isLinked(part, order); });
  return part;
}

Scenario withUnits(const Scenario& scenario, std::span<const int> units) {
  Scenario part = scenario;
  part.units.clear();
  part.groups.clear();
  part.orders.clear();
  std::vector<int> renumbered(scenario.units.size());
  for (const int unit : units) {
    renumbered[unit] = static_cast<int>(part.units.size());
    part.units.push_back(scenario.units[unit]);
  }
  for (Rule& rule : part.rules) {
    rule.subjectNames.clear();
    for (int& subject : rule.subjects) {
      rule.subjectNames.push_back(scenario.units[subject].name);
      subject = renumbered[subject];
    }
    for (int& other : rule.others) other = renumbered[other];
  }
  return part;
}

Scenario sceneOf(const Scenario& scenario, std::span<const int> rules, std::span<const int> units) {
  const auto absent = [&](int unit) { return !std::ranges::binary_search(units, unit); };
  Scenario scene = withRules(scenario, rules);
  for (Rule& rule : scene.rules) {
    if (rule.pairwise() && !rule.subjects.empty() && absent(rule.subjects[0])) {
      rule.conditions = betweenLaterSubjects(rule.conditions);
    }
    // An absent subject may be the one that keeps it.
    if (std::erase_if(rule.subjects, absent) > 0 && rule.anyOf) rule.subjects.clear();
    if (std::erase_if(rule.others, absent) > 0 && rule.others.empty()) rule.subjects.clear();
  }
  std::erase_if(scene.rules, [](const Rule& rule) { return rule.subjects.empty() && !rule.moment; });
  return withUnits(scene, units);
}

Plan inWholeScenario(Plan plan, const Scenario& scene, const Scenario& scenario, std::span<const int> units,
                     int missing) {
  Plan whole{plan.lastTick, std::vector<Path>(scenario.units.size()),
             std::vector(scenario.moments.size(), missing)};
  for (std::size_t index = 0; index < units.size(); ++index) {
    whole.paths[units[index]] = std::move(plan.paths[index]);
  }
  for (std::size_t moment = 0; moment < scene.moments.size(); ++moment) {
    whole.moments[std::ranges::find(scenario.moments, scene.moments[moment]) - scenario.moments.begin()] =
        plan.moments[moment];
  }
  return whole;
}

}  // namespace pincer
