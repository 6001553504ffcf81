#include "editor/rule_zone.hpp"

#include "grid/span_sets.hpp"
#include "planner/whereabouts.hpp"

namespace pincer::editor {
namespace {

constexpr std::size_t kMostZoneCentres = 8;

/// The map and the doors as they are at that tick, for ever, and the rule's first subject.
Scenario stillOf(const Workspace& workspace, const Rule& rule, int tick) {
  const Scenario& scenario = workspace.scene().scenario();
  Scenario still{.moves = scenario.moves, .rate = scenario.rate, .lastTick = 0, .map = workspace.mapAt(tick)};
  for (int index = 0; index < std::ssize(scenario.doors); ++index) {
    Door& door = still.doors.emplace_back(Door{scenario.doors[index].name, scenario.doors[index].cell});
    if (workspace.shut(index, tick)) door.closed.emplace_back();
  }
  Unit& subject = still.units.emplace_back(scenario.units[rule.subjects[0]]);
  subject.facing = workspace.scene().facingAt(rule.subjects[0], tick);
  subject.route.clear();
  subject.loops = false;
  still.rules.push_back({.subjects = {0},
                         .verb = rule.terrain() ? rule.verb : Verb::Monitor,
                         .region = 0,
                         .conditions = rule.conditions});
  return still;
}

}  // namespace

bool hasZone(const Scenario& scenario, const Rule& rule) {
  const bool walks = rule.conditions.find<WalkingDistance>() != nullptr;
  if (rule.subjects.empty() || rule.pairwise()) return false;
  if (!rule.region) return walks && rule.others.size() <= kMostZoneCentres;
  return walks || rule.terrain() || usesSight(rule.conditions) ||
         !scenario.regions[*rule.region].bounds.single();
}

std::vector<Span> zoneAt(const Workspace& workspace, const Rule& rule, int tick) {
  const Scene& scene = workspace.scene();
  Scenario still = stillOf(workspace, rule, tick);
  if (rule.region) {
    still.regions = {scene.scenario().regions[*rule.region]};
    return zoneOf(still, 0);
  }
  Conditions& conditions = still.rules[0].conditions;
  conditions.remove<Side>();
  conditions.remove<Seeing>();
  conditions.remove<Seen>();
  conditions.remove<Unseen>();
  Spans zone = spansOf(Box{{0, 0}, {still.map.width - 1, still.map.height - 1}});
  for (const int other : rule.others) {
    if (other == rule.subjects[0]) continue;
    still.regions = {{.points = {clampedTo(still.map, scene.walk(other).at(tick))}}};
    still.regions[0].fill(still.map);
    zone = intersection(zone, zoneOf(still, 0));
  }
  return zone;
}

}  // namespace pincer::editor
