#include "planner/tactical/problem.hpp"

namespace pincer::tactical {

Path Beats::byTick(const std::vector<Cell>& cells) const {
  Path path;
  path.reserve(layerAt.size());
  for (const int layer : layerAt) path.push_back(cells[std::min<std::size_t>(layer, cells.size() - 1)]);
  return path;
}

std::vector<Cell> Beats::byLayer(const Path& path) const {
  std::vector<Cell> cells(lastLayer() + 1);
  for (std::size_t layer = 0; layer < cells.size(); ++layer) {
    cells[layer] = path[std::min<std::size_t>(firstTick[layer], path.size() - 1)];
  }
  return cells;
}

std::int64_t domainWords(const Context& context, int lastTick, int restBy) {
  std::int64_t words = 0;
  for (const Unit& unit : context.scenario().units) {
    const std::int64_t lastStep =
        std::min<std::int64_t>(lastTick, unit.scripted ? context.routeEnd(unit) : restBy);
    const std::int64_t layers = clockOf(context.scenario(), unit).beatsBy(lastStep) + 1;
    words += layers * (context.layout().words + 4) + std::int64_t{4} * lastTick;
  }
  return words;
}

Problem::Problem(Context& sharedContext, std::span<const int> rules, int planLastTick, Terms moreTerms)
    : context(sharedContext), lastTick(planLastTick), terms(std::move(moreTerms)) {
  const Scenario& scenario = context.scenario();
  // Drawing one path takes a few working copies of that unit's sets.
  const std::int64_t words =
      domainWords(context, lastTick, terms.restBy.empty() ? lastTick : std::ranges::max(terms.restBy));
  requireRoom(words + 4 * words / std::max<std::int64_t>(1, std::ssize(scenario.units)));
  for (std::size_t index = 0; index < scenario.units.size(); ++index) {
    const Unit& unit = scenario.units[index];
    const bool frozen = !terms.frozen.empty() && terms.frozen[index];
    const std::int64_t restBy = unit.scripted          ? context.routeEnd(unit)
                                : terms.restBy.empty() ? lastTick
                                                       : terms.restBy[index];
    const Beats& beats = beatsOf(unit.speed, static_cast<int>(std::min<std::int64_t>(restBy, lastTick)));
    actors.push_back({&beats, unit.scripted || frozen || beats.lastLayer() == 0, frozen});
  }
  timings.emplace_back();
  timings.resize(1 + scenario.moments.size(), {0, lastTick, true});
  for (const int rule : rules) {
    if (!settledByFrozen(scenario.rules[rule])) addRule(rule);
    requireRoom(std::ssize(constraints) * (lastTick + 16));
  }
  for (int constraint = 0; constraint < std::ssize(constraints); ++constraint) {
    const Relation& relation = constraints[constraint].relation;
    actors[relation.subject].constraints.push_back(constraint);
    if (relation.other != kNobody) actors[relation.other].constraints.push_back(constraint);
  }
  scheduleCrowdedGoals();
}

/// All counts beyond the plan mean the same, and capping them keeps sums inside an int.
int Problem::capped(std::int64_t ticks) const {
  return static_cast<int>(std::min<std::int64_t>(ticks, lastTick + 1));
}

/// A story is not, since others may share its moment and the plan must last for it.
bool Problem::settledByFrozen(const Rule& rule) const {
  const auto frozen = [&](int unit) { return actors[unit].frozen; };
  return !rule.moment && !rule.after && rule.duration == 0 && std::ranges::all_of(rule.subjects, frozen) &&
         (!rule.unit || frozen(*rule.unit));
}

/// A unit that must be at rest simply has no more beats.
const Beats& Problem::beatsOf(int speed, int restBy) {
  const auto [entry, fresh] = beats_.try_emplace({speed, restBy});
  Beats& beats = entry->second;
  if (!fresh) return beats;
  beats.layerAt.reserve(lastTick + 1);
  beats.firstTick = {0};
  const BeatClock clock{speed, context.scenario().rate};
  for (int tick = 0; tick <= lastTick; ++tick) {
    if (tick > 0 && tick <= restBy && clock.beatAt(tick)) {
      beats.firstTick.push_back(tick);
    }
    beats.layerAt.push_back(static_cast<int>(beats.firstTick.size()) - 1);
  }
  beats.firstTick.push_back(lastTick + 1);
  return beats;
}

void Problem::requireTail(int timing, int ticks) {
  timings[timing].tail = std::max(timings[timing].tail, ticks);
  timings[timing].latest = std::min(timings[timing].latest, lastTick - ticks);
}

Problem::Window Problem::windowOf(const Rule& rule) {
  if (rule.atEnd) return {kStartOfPlan, lastTick, lastTick};
  const Scenario& scenario = context.scenario();
  Window window{kStartOfPlan, capped(rule.time.min.ceilTimes(scenario.rate)),
                rule.time.max ? capped(rule.time.max->floorTimes(scenario.rate)) : lastTick};
  if (!rule.after) return window;
  int length = 0;
  for (const Rule& other : scenario.rules) {
    if (other.moment == rule.after) {
      length = std::max(length, capped(other.duration.ceilTimes(scenario.rate)));
    }
  }
  window = {1 + *rule.after, window.from + length, window.to + length};
  requireTail(window.origin, rule.time.max ? window.to : window.from);
  return window;
}

void Problem::addRule(int index) {
  const Rule& rule = context.scenario().rules[index];
  const Window window = windowOf(rule);
  const int stretch = capped(rule.duration.ceilTimes(context.scenario().rate));
  for (const Relation& relation : context.relations().of(index)) {
    if (!rule.sometime()) {
      constraints.push_back({relation, window.origin, window.from, window.to, index});
      continue;
    }
    const int timing = rule.moment ? 1 + *rule.moment : static_cast<int>(timings.size());
    if (!rule.moment) timings.push_back({0, lastTick, stretch > 0});
    requireTail(timing, stretch);
    timings[timing].atEnd |= rule.atEnd;
    timings[timing].earliest = std::max(timings[timing].earliest, window.from);
    if (window.origin == kStartOfPlan) {
      timings[timing].latest = std::min(timings[timing].latest, window.to - stretch);
    } else {
      gaps.push_back({window.origin, timing, window.from, window.to - stretch});
    }
    constraints.push_back({relation, timing, 0, stretch, index});
  }
}

void Problem::scheduleCrowdedGoals() {
  for (const Actor& actor : actors) {
    if (actor.fixed || std::ssize(actor.constraints) <= kMostOpenGoals) continue;
    std::vector<int> open(actor.beats->lastLayer() + 1);
    for (const int constraint : actor.constraints) {
      Timing& timing = timings[constraints[constraint].timing];
      if (timing.scheduled || timing.earliest >= timing.latest) continue;
      const std::span layers(open.begin() + actor.beats->layerAt[timing.earliest],
                             open.begin() + actor.beats->layerAt[timing.latest] + 1);
      timing.scheduled = std::ranges::max(layers) == kMostOpenGoals;
      for (int& count : layers) count += timing.scheduled ? 0 : 1;
    }
  }
}

}  // namespace pincer::tactical
