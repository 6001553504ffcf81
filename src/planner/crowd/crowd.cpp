#include "planner/crowd/crowd.hpp"

#include <algorithm>

#include "check/rules.hpp"
#include "planner/tactical/conflicts.hpp"
#include "planner/tactical/lengths.hpp"
#include "scenario/parts.hpp"

namespace pincer::crowd {
namespace {

/// The rule's ticks. One that lasts as long as any plan does has no end.
Errand windowOf(const Scenario& scenario, const Rule& rule) {
  const auto capped = [](std::int64_t tick) {
    return static_cast<int>(std::min<std::int64_t>(tick, kNever));
  };
  const int until = rule.time.max ? capped(rule.time.max->floorTimes(scenario.rate)) : kNever;
  return {0, capped(rule.time.min.ceilTimes(scenario.rate)),
          until >= scenario.lastTick.value_or(kNever) ? kNever : until};
}

/// The last tick at which the rule binds its leads to each other, in their plan.
int lastTickBinding(const Scenario& scenario, const Rule& rule, const Plan& leads) {
  if (rule.atEnd || (!rule.sometime() && !rule.time.max)) return kNever;
  if (!rule.sometime() && !rule.after) return windowOf(scenario, rule).until;
  const RuleVerdict verdict = check::judgeRule(scenario, leads, rule);
  if (!verdict.window) return kNever;
  return rule.sometime() ? verdict.tick.value_or(0) + static_cast<int>(rule.duration.ceilTimes(scenario.rate))
                         : verdict.window->last;
}

}  // namespace

Crowd::Crowd(tactical::World& sharedWorld, std::span<const int> rules, const Casting& casting,
             const Plan& leads)
    : world(sharedWorld),
      tiles(world.moves()),
      walkers(world.scenario().units.size()),
      grounds{tiles.floor()},
      leastLastTick(tactical::shortestLength(world, rules)),
      timeless(casting.leads.empty() && world.moves().slowest() == 1 &&
               !tactical::lengthMatters(world.scenario())),
      moments_(leads.moments) {
  const Scenario& scenario = world.scenario();
  std::vector<int> heldUntil(size());
  holdLeads(rules, casting, leads, heldUntil);
  std::vector<std::vector<int>> own(size());
  for (const int rule : rules) {
    const Demand demand = demandOf(scenario, scenario.rules[rule]);
    if (demand == Demand::Nothing || demand == Demand::Tactical) continue;
    for (const int unit : scenario.rules[rule].subjects) own[unit].push_back(rule);
  }
  for (int unit = 0; unit < size(); ++unit) {
    Walker& walker = walkers[unit];
    walker.pace = {scenario.units[unit].speed, scenario.rate};
    walker.given =
        casting.isLead[unit] ? routeOf(leads.paths[unit]) : Route{{tiles.spotOf(scenario.units[unit].start)}};
    if (heldUntil[unit] == kNever) {
      walker.given.resize(costOf(walker.given) + 1);
    } else {
      walker.given.resize(heldUntil[unit] + 1, {walker.origin()});
      takeOn(walker, own[unit]);
    }
    leastLastTick = std::max(leastLastTick, walker.setOut());
    timeless &= walker.errands.size() == 1 && walker.limits.empty() && walker.pace.speed == scenario.rate;
  }
  budget().spend(std::int64_t{4} * tiles.spots() + std::int64_t{300} * size());
}

void Crowd::holdLeads(std::span<const int> rules, const Casting& casting, const Plan& leads,
                      std::vector<int>& heldUntil) {
  const Scenario& scenario = world.scenario();
  for (const int unit : casting.leads) heldUntil[unit] = isFixed(scenario.units[unit]) ? kNever : 0;
  for (const int index : rules) {
    const Rule& rule = scenario.rules[index];
    const Demand demand = demandOf(scenario, rule);
    if (demand != Demand::Tactical && demand != Demand::KeepAway) continue;
    const int last = lastTickBinding(scenario, rule, leads);
    for (const int unit : demand == Demand::Tactical ? partiesTo(rule) : std::vector{*rule.unit}) {
      heldUntil[unit] = std::max(heldUntil[unit], last);
    }
    // Without a horizon, the leads' plan is as long as its stories need.
    if (demand == Demand::Tactical && (rule.moment || rule.after || rule.sometime()) && !scenario.lastTick) {
      leastLastTick = std::max(leastLastTick, last == kNever ? leads.lastTick : last);
      if (rule.after) {
        leastLastTick = std::max(leastLastTick,
                                 check::judgeRule(scenario, leads, rule).window.value_or(TickRange{}).first);
      }
    }
  }
}

void Crowd::takeOn(Walker& walker, const std::vector<int>& rules) {
  const Scenario& scenario = world.scenario();
  std::vector<int> always;
  std::vector<int> atEnd;
  std::vector<std::pair<Errand, int>> calls;
  for (const int index : rules) {
    const Rule& rule = scenario.rules[index];
    const Errand window = windowOf(scenario, rule);
    const Demand demand = demandOf(scenario, rule);
    if (demand == Demand::End) {
      atEnd.push_back(index);
    } else if (demand == Demand::Visit) {
      calls.emplace_back(window, index);
    } else if (demand == Demand::KeepAway) {
      walker.limits.push_back(
          {window.from, window.until, {}, &world.relations().ring({bandOf(rule.conditions)}), *rule.unit});
    } else if (window.from == 0 && window.until == kNever) {
      always.push_back(index);
    } else {
      walker.limits.push_back({window.from, window.until, world.zone(index)});
      if (window.until == kNever) atEnd.push_back(index);
      // A zone to keep within, unlike one to keep out of, takes a journey.
      if (window.from > 0 && bandOf(rule.conditions).max)
        calls.push_back({{0, window.from, window.from}, index});
    }
  }
  walker.ground = groundFor(always);
  std::ranges::stable_sort(calls, {},
                           [](const auto& call) { return std::pair(call.first.until, call.first.from); });
  for (auto [errand, rule] : calls) {
    errand.target = targetFor({walker.ground, {rule}});
    if (!visits(walker.given, errand, walker.setOut())) walker.errands.push_back(errand);
  }
  walker.errands.push_back({targetFor({walker.ground, std::move(atEnd)})});
}

TileSet Crowd::within(TileSet cells, const std::vector<int>& rules) const {
  tactical::requireRoom(std::int64_t{4} * tiles.count() * std::ssize(targets));
  for (const int rule : rules) {
    const View zone = world.zone(rule);
    for (int tile = 1; tile < tiles.count(); ++tile) cells[tile] &= tiles.cut(zone, tile);
    budget().spend(std::int64_t{30} * tiles.count());
  }
  return cells;
}

int Crowd::groundFor(const std::vector<int>& rules) {
  if (rules.empty()) return 0;
  const auto [entry, fresh] = groundIndex_.try_emplace(rules, static_cast<int>(grounds.size()));
  if (fresh) grounds.push_back(within(tiles.floor(), rules));
  return entry->second;
}

int Crowd::targetFor(const TargetKey& key) {
  const auto [entry, fresh] = targetIndex_.try_emplace(key, static_cast<int>(targets.size()));
  if (fresh) {
    const auto& [ground, rules] = key;
    const Scenario& scenario = world.scenario();
    const std::optional<Cell> cell =
        rules.size() == 1 ? onlyCellOf(scenario, scenario.rules[rules[0]]) : std::nullopt;
    targets.push_back(cell && has(grounds[ground], tiles.spotOf(*cell))
                          ? Target{ground, tiles.spotOf(*cell)}
                          : Target{ground, kNowhere, within(grounds[ground], rules)});
  }
  ++targets[entry->second].users;
  return entry->second;
}

View Crowd::viewOf(const Limit& limit, int tick) const {
  return limit.ring == nullptr ? limit.zone
                               : limit.ring->around(tiles.cellOf(spotAt(walkers[limit.lead].given, tick)));
}

bool Crowd::allows(const Walker& walker, Spot spot, int tick) const {
  for (const Limit& limit : walker.limits) {
    if (tick >= limit.from && tick <= limit.until && !viewOf(limit, tick).has(tiles.cellOf(spot))) {
      return false;
    }
  }
  return true;
}

bool Crowd::visits(const Route& route, const Errand& errand, int lastTick) const {
  const int last = std::min({errand.until, lastTick, std::max(errand.from, static_cast<int>(route.size()))});
  for (int tick = errand.from; tick <= last; ++tick) {
    if (targets[errand.target].contains(spotAt(route, tick))) return true;
  }
  return false;
}

bool Crowd::serves(int unit, const Route& route, int lastTick) const {
  const Walker& walker = walkers[unit];
  if (route.size() < walker.given.size() || std::ssize(route) > lastTick + 1) return false;
  const bool slowGround = world.moves().slowest() > 1;
  const int last = walker.limits.empty() ? static_cast<int>(route.size()) - 1 : lastTick;
  budget().spend(std::int64_t{4} * last);
  for (int tick = 0, freeAtBeat = 0; tick <= last; ++tick) {
    const Spot spot = spotAt(route, tick);
    if (tick <= walker.setOut() && spot != walker.given[tick].spot) return false;
    if (!has(grounds[walker.ground], spot) || !allows(walker, spot, tick)) return false;
    if (tick == 0 || spot == spotAt(route, tick - 1)) continue;
    if (!walker.pace.beatAt(tick) || walker.pace.beatsBy(tick) < freeAtBeat) return false;
    if (slowGround) freeAtBeat = walker.pace.beatsBy(tick) + beatsOn(spot);
  }
  return homeOf(unit).contains(route.back().spot) &&
         std::ranges::all_of(walker.errands,
                             [&](const Errand& errand) { return visits(route, errand, lastTick); });
}

Route Crowd::routeOf(const Path& path) const {
  if (path.empty() || !world.scenario().map.walkable(path[0])) return {};
  Route route{{tiles.spotOf(path[0])}};
  for (std::size_t tick = 1, last = tactical::lastStepOf(path); tick <= last; ++tick) {
    const Spot here = route.back().spot;
    const auto direction =
        static_cast<int>(std::ranges::find(kSteps, path[tick] - path[tick - 1]) - kSteps.begin());
    if (path[tick] == path[tick - 1]) {
      route.push_back({here});
    } else if (includes(tiles.exits(here), direction)) {
      route.push_back({tiles.step(here, direction), static_cast<unsigned>(opposite(direction))});
    } else {
      return {};
    }
  }
  return route;
}

int Crowd::lastTickOf(const std::vector<Route>& routes) const {
  int last = leastLastTick;
  for (const Route& route : routes) last = std::max(last, static_cast<int>(route.size()) - 1);
  return world.scenario().lastTick.value_or(last);
}

bool Crowd::inTime(const std::vector<Route>& routes) const {
  const int ticks = lastTickOf(routes) + 1;
  return std::ranges::all_of(
      routes, [&](const Route& route) { return !route.empty() && std::ssize(route) <= ticks; });
}

bool Crowd::passes(const Plan& plan, std::span<const int> rules) const {
  const Report report = checkPlan(world.scenario(), plan);
  return report.faults.empty() &&
         std::ranges::all_of(rules, [&](int rule) { return report.rules[rule].held; });
}

Plan Crowd::planOf(const std::vector<Route>& routes, int lastTick) const {
  Plan plan{lastTick, std::vector<Path>(routes.size()), moments_};
  tactical::requireRoom(std::int64_t{plan.lastTick} * size());
  for (int unit = 0; unit < size(); ++unit) {
    Path& path = plan.paths[unit];
    path.reserve(plan.lastTick + 1);
    for (const Stop stop : routes[unit]) path.push_back(tiles.cellOf(stop.spot));
    path.resize(plan.lastTick + 1, Cell(path.back()));
  }
  return plan;
}

}  // namespace pincer::crowd
