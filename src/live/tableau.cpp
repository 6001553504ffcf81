#include "live/tableau.hpp"

#include <algorithm>
#include <utility>

#include "planner/tactical/relations.hpp"

namespace pincer::live {
namespace {

/// The fewest steps with every door open. None if it takes more than `most`.
std::optional<int> stepsBetween(const Graph& graph, const Map& map, Cell from, std::span<const Span> to,
                                int most) {
  if (!map.walkable(from)) return std::nullopt;
  const Box box = overlapOf(widened({from, from}, most), {{0, 0}, {map.width - 1, map.height - 1}});
  const std::size_t width = box.high.x - box.low.x + 1;
  std::vector<bool> reached(width * (box.high.y - box.low.y + 1));
  std::vector<std::pair<Cell, int>> queue;
  const auto reach = [&](Cell cell, int steps) {
    const std::size_t index = (cell.y - box.low.y) * width + (cell.x - box.low.x);
    if (!reached[index]) queue.emplace_back(cell, steps);
    reached[index] = true;
  };
  const auto noCorner = [&](Cell side) {
    return map.walkable(side) && graph.doorAt(graph.vertexOf(side)) < 0;
  };
  reach(from, 0);
  for (std::size_t next = 0; next < queue.size();) {
    const auto [here, steps] = queue[next++];
    if (covers(to, here)) return steps;
    for (int direction = 0; steps < most && direction < graph.directions(); ++direction) {
      const Cell there = here + kSteps.at(direction);
      if (map.walkable(there) &&
          (direction < kStraightSteps || (noCorner({here.x, there.y}) && noCorner({there.x, here.y})))) {
        reach(there, steps + 1);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Poses posesOn(const Board& board, bool withFacings) {
  Poses poses{std::vector<Cell>(board.units()), {}};
  for (int unit = 0; unit < board.units(); ++unit) {
    poses.cells[unit] = board.cell(unit);
    if (withFacings) poses.facings.push_back(board.facing(unit));
  }
  return poses;
}

Opacity Tableau::opacity() const {
  if (shutDoors_) return {map(), *shutDoors_};
  std::vector<Cell>& cells = shutDoors_.emplace();
  for (int door = 0; door < std::ssize(board_.tolls()); ++door) {
    if (tick_ < board_.tick() ? board_.wasShut(door) : board_.shutAt(door, tick_, moments_)) {
      cells.push_back(board_.scenario().doors[door].cell);
    }
  }
  std::ranges::sort(cells);
  return {map(), cells};
}

Eyes Tableau::eyesOf(int unit) const {
  return pincer::eyesOf(board_.scenario().units[unit], poses_.facings[unit]);
}

bool Tableau::sees(int viewer, const Eyes& eyes, int target) const {
  return pincer::sees(opacity(), eyes, poses_.cells[viewer], poses_.cells[target], Sought::Unit);
}

/// Whether the subject sees the reference, or else is seen by it.
bool Tableau::looks(const Rule& rule, int subject, int other, bool bySubject) const {
  if (!rule.region) {
    return bySubject ? sees(subject, eyesOf(subject), other) : sees(other, eyesOf(other), subject);
  }
  const Opacity opaque = opacity();
  const Cell own = poses_.cells[subject];
  const Eyes eyes = eyesOf(subject);
  for (const Span& span : board_.scenario().regions[*rule.region].spans) {
    for (Cell cell{span.first, span.y}; cell.x <= span.last; ++cell.x) {
      if (bySubject ? pincer::sees(opaque, eyes, own, cell, Sought::Place)
                    : pincer::sees(opaque, {}, cell, own, Sought::Unit)) {
        return true;
      }
    }
  }
  return false;
}

bool Tableau::walksWithin(const Range& steps, Cell from, std::span<const Span> to) const {
  const std::int64_t most = steps.max ? steps.max->floorTimes(1) : steps.min.ceilTimes(1) - 1;
  const std::optional<int> found =
      stepsBetween(board_.graph(), map(), from, to,
                   static_cast<int>(std::clamp<std::int64_t>(most, 0, std::ssize(map().ground))));
  return found ? *found >= steps.min : !steps.max;
}

std::optional<Offence> Tableau::offenceToward(const Rule& rule, const Conditions& conditions, int subject,
                                              int other) const {
  using Fault = std::optional<Offence::Kind>;
  const Cell cell = poses_.cells[subject];
  const Region* region = rule.region ? &board_.scenario().regions[*rule.region] : nullptr;
  const Cell there = region != nullptr ? Cell{} : poses_.cells[other];
  const auto placed = [](bool well) { return well ? Fault() : Offence::Kind::Position; };
  const auto ring = [&](const Conditions& some) {
    return placed(region != nullptr ? tactical::holdAt(some, cell, *region)
                                    : tactical::holdAt(some, cell, there));
  };
  const auto offence = [&](Fault fault) {
    return fault ? std::optional(Offence{*fault, subject, other}) : std::nullopt;
  };
  if (isSteady(conditions) && conditions.find<WalkingDistance>() == nullptr) return offence(ring(conditions));

  const auto oneWay = [&](bool bySubject, bool wanted) -> Fault {
    if (looks(rule, subject, other, bySubject) == wanted) return std::nullopt;
    if (bySubject) return wanted ? Offence::Kind::SeesNot : Offence::Kind::Sees;
    return wanted ? Offence::Kind::IsUnseen : Offence::Kind::IsSeen;
  };
  const auto sight = [&](bool bySubject, bool wanted) {
    const Fault fault = oneWay(bySubject, wanted);
    return fault || !rule.pairwise() ? fault : oneWay(!bySubject, wanted);
  };
  const Span single{there.y, there.x, there.x};
  for (const Condition& condition : conditions) {
    const Fault fault = match(
        condition, [&](const Distance&) { return ring({condition}); },
        [&](const Direction& direction) {
          return direction.arc.full() ? Fault() : ring({Distance{}, condition});
        },
        [&](const Containment&) { return ring({condition}); },
        [&](const Side& side) {
          const int ahead = poses_.facings[other];
          const Arc arc{(side.arc.from + ahead) % 360, (side.arc.to + ahead) % 360};
          return placed(side.arc.full() || Sector(arc, there + there).has(cell));
        },
        [&](const WalkingDistance& walk) {
          return placed(walksWithin(walk.range, cell,
                                    region != nullptr ? std::span(region->spans) : std::span(&single, 1)));
        },
        [&](const Seeing&) { return sight(true, true); }, [&](const Seen&) { return sight(false, true); },
        [&](const Unseen&) { return sight(false, false); });
    if (fault) return offence(fault);
  }
  return std::nullopt;
}

std::optional<Offence> Tableau::offenceOf(const Rule& rule, std::size_t index) const {
  const int subject = rule.subjects[index];
  if (rule.region) return offenceToward(rule, rule.conditions, subject, kNobody);
  const std::span<const int> others = rule.pairwise() ? std::span(rule.subjects).first(index) : rule.others;
  const Conditions later =
      rule.pairwise() && index > 1 ? betweenLaterSubjects(rule.conditions) : Conditions{};
  for (std::size_t at = 0; at < others.size(); ++at) {
    if (others[at] == subject) continue;
    const Conditions& conditions = rule.pairwise() && at > 0 ? later : rule.conditions;
    if (const auto offence = offenceToward(rule, conditions, subject, others[at])) return offence;
  }
  return std::nullopt;
}

std::optional<Offence> Tableau::offenceIn(const Rule& rule) const {
  std::optional<Offence> first;
  for (std::size_t index = 0; index < rule.subjects.size(); ++index) {
    const std::optional<Offence> offence = offenceOf(rule, index);
    if (offence.has_value() != rule.anyOf) return offence;
    if (!first) first = offence;
  }
  return first;
}

}  // namespace pincer::live
