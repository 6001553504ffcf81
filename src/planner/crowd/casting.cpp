#include "planner/crowd/casting.hpp"

#include <algorithm>

#include "planner/tactical/relations.hpp"
#include "scenario/parts.hpp"

namespace pincer::crowd {
namespace {

/// Below this, the tactical planner is as quick, and its first plans are tidier.
constexpr int kSmallestCrowd = 12;
constexpr int kSmallCrowd = 48;
/// Its sets grow with the map, so fewer units that only travel are a crowd from this many cells times units.
constexpr std::int64_t kLeastTravel = 20'000;
/// From this many, it takes seconds or runs out of room, so any that are not tied to others are a crowd.
constexpr std::int64_t kVast = 250'000;

}  // namespace

Demand demandOf(const Scenario& scenario, const Rule& rule) {
  if (rule.moment || rule.after || rule.duration != 0 || !isSteady(rule.conditions)) return Demand::Tactical;
  if (rule.region) return rule.atEnd ? Demand::End : rule.sometime() ? Demand::Visit : Demand::Ground;
  const std::optional<std::int64_t> clearance = tactical::clearanceOf(rule.conditions, scenario.map);
  if (rule.sometime() || rule.atEnd || !clearance) return Demand::Tactical;
  return *clearance <= 1 ? Demand::Nothing : rule.unit ? Demand::KeepAway : Demand::Tactical;
}

std::optional<Cell> onlyCellOf(const Scenario& scenario, const Rule& rule) {
  const Region& region = scenario.regions[*rule.region];
  const Box bounds = region.bounds;
  const Range band = bandOf(rule.conditions);
  if (!bounds.single() || !band.max || *band.max >= 1) return std::nullopt;
  return tactical::holdAt(rule.conditions, bounds.low, region) ? std::optional(bounds.low) : std::nullopt;
}

Casting::Casting(const Scenario& scenario, std::span<const int> rules) {
  for (const Unit& unit : scenario.units) isLead.push_back(isFixed(unit));
  bool onlyTravel = !scenario.lastTick;
  std::vector<bool> hasRule(scenario.units.size());
  for (const int index : rules) {
    const Rule& rule = scenario.rules[index];
    const Demand demand = demandOf(scenario, rule);
    for (const int unit : rule.subjects) hasRule[unit] = hasRule[unit] || demand != Demand::Nothing;
    onlyTravel &= demand == Demand::End;
    if (demand == Demand::KeepAway) isLead[*rule.unit] = true;
    if (demand != Demand::Tactical) continue;
    for (const int unit : partiesTo(rule)) isLead[unit] = true;
  }
  int plannedLeads = 0;
  // Bystanders do not count: the tactical planner would rather walk around them.
  int others = 0;
  for (int unit = 0; unit < std::ssize(isLead); ++unit) {
    if (isLead[unit]) leads.push_back(unit);
    plannedLeads += isLead[unit] && !isFixed(scenario.units[unit]) ? 1 : 0;
    others += !isLead[unit] && hasRule[unit] ? 1 : 0;
  }
  small = std::ssize(isLead) <= kSmallCrowd;
  const std::int64_t size = others * std::ssize(scenario.map.ground);
  suitsCrowd = others >= std::max(kSmallestCrowd, plannedLeads) ||
               (onlyTravel && others > 1 && size >= kLeastTravel) || (plannedLeads == 0 && size >= kVast);
}

}  // namespace pincer::crowd
