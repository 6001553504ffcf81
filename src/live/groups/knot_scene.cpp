#include "live/groups/knot_scene.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "live/groups/doorways.hpp"
#include "scenario/parts.hpp"

namespace pincer::live {
namespace {

bool holds(const Knot& knot, Vertex vertex) {
  return std::ranges::binary_search(knot.cells, vertex);
}

/// The cell of the knot nearest to `origin` that is no door and not taken, or nowhere.
Vertex spareCellNear(const Graph& graph, const Knot& knot, Vertex origin, const std::set<Vertex>& taken) {
  std::vector<Vertex> queue{origin};
  std::set<Vertex> seen{origin};
  for (std::size_t index = 0; index < queue.size(); ++index) {
    if (!taken.contains(queue[index]) && graph.doorAt(queue[index]) < 0) return queue[index];
    graph.forExits(queue[index], [&](Vertex next, int) {
      if (holds(knot, next) && seen.insert(next).second) queue.push_back(next);
    });
  }
  return kNowhere;
}

/// Those who leave the knot line up at their exits in the order in which they would get there.
void giveTargets(const Board& board, const Walkers& walkers, Knot& knot) {
  std::set<Vertex> taken;
  std::vector<std::tuple<int, int, Vertex>> leavers;
  for (int index = 0; index < std::ssize(knot.members); ++index) {
    Knot::Member& member = knot.members[index];
    const Walker& walker = walkers[member.unit];
    if (member.goal == kNowhere || (index > 0 && walker.appeals.blocker != kNobody) ||
        (!walker.going() && walker.state != Walker::State::Arrived)) {
      continue;
    }
    const Way& way = walker.navigator.way();
    if (holds(knot, member.goal) && taken.insert(member.goal).second) {
      member.target = member.goal;
    } else if (!way.empty()) {
      int steps = 0;
      while (steps < way.size() && holds(knot, way[steps])) ++steps;
      leavers.emplace_back(steps, index, steps == 0 ? member.vertex : way[steps - 1]);
    }
  }
  std::ranges::sort(leavers);
  for (const auto& [steps, index, exit] : leavers) {
    taken.insert(knot.members[index].target = spareCellNear(board.graph(), knot, exit, taken));
  }
}

/// With a target for each member that has none.
std::vector<Vertex> anchored(const Board& board, const Walkers& walkers, const Knot& knot,
                             std::vector<Vertex> targets) {
  std::set<Vertex> taken(targets.begin(), targets.end());
  for (std::size_t index = 0; index < targets.size(); ++index) {
    const Knot::Member& member = knot.members[index];
    if (targets[index] == kNowhere && walkers[member.unit].loitering() && holds(knot, member.goal) &&
        !timedDoorAt(board, member.goal) && taken.insert(member.goal).second) {
      targets[index] = member.goal;
    }
  }
  for (std::size_t index = 0; index < targets.size(); ++index) {
    if (targets[index] != kNowhere) continue;
    taken.insert(targets[index] = spareCellNear(board.graph(), knot, knot.members[index].vertex, taken));
  }
  return targets;
}

class Cropper {
 public:
  Cropper(const Board& board, const Knot& knot) : board_(board), graph_(board.graph()), knot_(knot) {
    for (const Vertex vertex : knot.cells) {
      box_ = hullOf(box_, {graph_.cellOf(vertex), graph_.cellOf(vertex)});
    }
    origin_ = (board.tick() - 1) / board.scenario().rate * board.scenario().rate;
  }

  [[nodiscard]] Cell corner() const { return box_.low; }
  [[nodiscard]] int origin() const { return origin_; }

  [[nodiscard]] std::vector<int> firstTicks() const {
    std::vector<int> ticks;
    for (const Knot::Member& member : knot_.members) {
      const int unit = member.unit;
      ticks.push_back((board_.ready(unit) ? board_.tick() : board_.nextBeat(unit, board_.beatsOwed(unit))) -
                      origin_);
    }
    return ticks;
  }

  [[nodiscard]] Scenario scene(bool timed, std::span<const Vertex> targets) const {
    const Cell size = box_.high - box_.low + Cell{1, 1};
    Scenario scene{
        .moves = board_.scenario().moves,
        .rate = timed ? board_.scenario().rate : 1,
        .map = {size.x, size.y, std::vector(static_cast<std::size_t>(size.x) * size.y, Map::kWall)}};
    for (const Knot::Member& member : knot_.members) {
      scene.units.push_back(
          {std::to_string(member.unit), local(member.vertex), timed ? board_.speed(member.unit) : 1});
    }
    for (const Vertex vertex : knot_.cells) addCell(scene, vertex, timed);
    addCornersToCut(scene);
    if (timed) awaitBeats(scene);
    addTargets(scene, targets);
    return scene;
  }

  /// Keeps those out of the timed doors that need not pass one.
  void keepToRooms(Scenario& scene, std::span<const Vertex> targets) const {
    const auto indexOf = [&](Vertex vertex) {
      return static_cast<int>(std::ranges::lower_bound(knot_.cells, vertex) - knot_.cells.begin());
    };
    DisjointSets rooms(static_cast<int>(knot_.cells.size()));
    for (const Vertex vertex : knot_.cells) {
      if (timedDoorAt(board_, vertex)) continue;
      graph_.forExits(vertex, [&](Vertex next, int) {
        if (holds(knot_, next) && !timedDoorAt(board_, next)) rooms.unite(indexOf(vertex), indexOf(next));
      });
    }
    Rule rule;
    for (int index = 0; index < std::ssize(targets); ++index) {
      const Vertex start = knot_.members[index].vertex;
      if (targets[index] != kNowhere && !timedDoorAt(board_, start) &&
          rooms.find(indexOf(start)) == rooms.find(indexOf(targets[index]))) {
        rule.subjects.push_back(index);
      }
    }
    avoidTimedDoors(scene, std::move(rule));
  }

 private:
  void avoidTimedDoors(Scenario& scene, Rule rule) const {
    std::vector<Cell> doors;
    for (const Vertex vertex : knot_.cells) {
      if (timedDoorAt(board_, vertex)) doors.push_back(local(vertex));
    }
    if (doors.empty() || rule.subjects.empty()) return;
    scene.rules.push_back(aboutCells(scene, std::move(rule), Verb::Avoid, std::move(doors)));
  }

  [[nodiscard]] Cell local(Vertex vertex) const { return graph_.cellOf(vertex) - box_.low; }

  void lay(Scenario& scene, Vertex vertex, int ground) const {
    scene.map.ground[local(vertex).y * scene.map.width + local(vertex).x] = static_cast<std::uint8_t>(ground);
  }

  void addCell(Scenario& scene, Vertex vertex, bool timed) const {
    lay(scene, vertex, timed ? graph_.beatsOn(vertex) : Map::kFloor);
    const int door = graph_.doorAt(vertex);
    if (door < 0) return;
    const Door& source = board_.scenario().doors[door];
    scene.doors.push_back(timed && board_.mayChange(door)
                              ? doorFrom(source, board_.tick(), origin_, scene.rate)
                              : Door{source.name});
    scene.doors.back().cell = local(vertex);
  }

  /// A member without one must only not be left in a door that will shut.
  void addTargets(Scenario& scene, std::span<const Vertex> targets) const {
    Rule outOfDoors{.atEnd = true};
    for (int index = 0; index < std::ssize(targets); ++index) {
      if (targets[index] == kNowhere) {
        outOfDoors.subjects.push_back(index);
        continue;
      }
      Rule rule =
          aboutCells(scene, {.subjects = {index}, .atEnd = true}, Verb::Reach, {local(targets[index])});
      rule.conditions = {Distance{{0, 0}}, Direction{}};
      scene.rules.push_back(std::move(rule));
    }
    avoidTimedDoors(scene, std::move(outOfDoors));
  }

  /// A unit that will not move bars its cell, but unlike a wall no diagonal past it.
  void addCornersToCut(Scenario& scene) const {
    if (graph_.directions() == kStraightSteps) return;
    std::vector<Cell> barred;
    for (const Vertex vertex : knot_.cells) {
      graph_.forExits(vertex, [&](Vertex next, int) {
        if (!graph_.parked(next) || graph_.doorAt(next) >= 0 || !scene.map.contains(local(next)) ||
            scene.map.walkable(local(next))) {
          return;
        }
        lay(scene, next, Map::kFloor);
        barred.push_back(local(next));
      });
    }
    if (barred.empty()) return;
    Rule rule;
    for (int index = 0; index < std::ssize(scene.units); ++index) rule.subjects.push_back(index);
    scene.rules.push_back(aboutCells(scene, std::move(rule), Verb::Avoid, std::move(barred)));
  }

  /// The scene begins on a whole time so that its beats are the run's. Nobody steps before they can.
  void awaitBeats(Scenario& scene) const {
    const std::vector<int> ticks = firstTicks();
    for (int index = 0; index < std::ssize(scene.units); ++index) {
      if (ticks[index] <= board_.clock(knot_.members[index].unit).tickOf(1)) continue;
      const Rule rule{.subjects = {index}, .time = {0, Rational(ticks[index] - 1, scene.rate)}};
      scene.rules.push_back(aboutCells(scene, rule, Verb::Stay, {scene.units[index].start}));
    }
  }

  const Board& board_;
  const Graph& graph_;
  const Knot& knot_;
  Box box_;
  int origin_;
};

}  // namespace

Knot knotAround(const Board& board, const Walkers& walkers, int unit, int mostCells, int mostMembers) {
  Knot knot;
  std::set<Vertex> seen{board.vertex(unit)};
  const auto add = [&](Vertex vertex) {
    const int other = board.occupant(vertex);
    if (other != kNobody && board.role(other) != Role::Walker) return;
    if (std::ssize(knot.cells) == mostCells || std::ssize(knot.members) == mostMembers) {
      knot.whole = false;
      return;
    }
    knot.cells.push_back(vertex);
    if (other != kNobody) knot.members.push_back({other, vertex, walkers[other].navigator.goal()});
  };
  add(board.vertex(unit));
  for (std::size_t index = 0; index < knot.cells.size() && knot.whole; ++index) {
    board.graph().forExits(knot.cells[index], [&](Vertex next, int) {
      if ((board.open(next) || timedDoorAt(board, next)) && seen.insert(next).second) add(next);
    });
  }
  knot.crowded = !knot.whole && 2 * knot.members.size() > knot.cells.size();
  std::ranges::sort(knot.cells);
  giveTargets(board, walkers, knot);
  const auto aims = [](const Knot::Member& member) { return member.target != kNowhere; };
  knot.targets = static_cast<int>(std::ranges::count_if(knot.members, aims));
  knot.conceded = std::ranges::all_of(knot.members, [&](const Knot::Member& member) {
    const int conceded = walkers[member.unit].appeals.conceded;
    return !aims(member) || (conceded > 0 && conceded <= knot.targets);
  });
  return knot;
}

KnotScene sceneOf(const Board& board, const Walkers& walkers, const Knot& knot, int other) {
  const Cropper cropper(board, knot);
  KnotScene scene{{}, cropper.firstTicks(), cropper.corner(), cropper.origin()};
  const bool timed =
      std::ranges::any_of(knot.cells, [&](Vertex vertex) { return timedDoorAt(board, vertex); });
  std::vector<Vertex> targets;
  const auto aimFor = [&](const auto& counts) {
    std::vector<Vertex> fewer{knot.members[0].target};
    for (const Knot::Member& member : std::span(knot.members).subspan(1)) {
      fewer.push_back(counts(member) ? member.target : kNowhere);
    }
    if (std::exchange(targets, fewer) == fewer) return;
    KnotScene::Aim& aim = scene.aims.emplace_back(KnotScene::Aim{cropper.scene(false, targets)});
    if (timed) aim.timed = cropper.scene(true, targets);
    fewer = anchored(board, walkers, knot, targets);
    if (fewer != targets || timed) aim.anchored = cropper.scene(false, fewer);
    if (timed) cropper.keepToRooms(*aim.anchored, fewer);
  };
  aimFor([](const Knot::Member&) { return true; });
  // Two that have arrived would only take turns at pushing each other off.
  aimFor([&](const Knot::Member& member) {
    return member.vertex == member.goal || (member.unit == other && !walkers[other].going());
  });
  if (walkers[knot.members[0].unit].going()) aimFor([](const Knot::Member&) { return false; });
  return scene;
}

}  // namespace pincer::live
