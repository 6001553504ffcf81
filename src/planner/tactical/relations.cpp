#include "planner/tactical/relations.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "grid/spans.hpp"
#include "scenario/sector.hpp"

namespace pincer::tactical {
namespace {

/// `doubledMiddle` is the point that the reference is seen from, in half cells.
bool holdNear(const Conditions& conditions, Cell subject, std::span<const Span> reference,
              Cell doubledMiddle) {
  int squared = std::numeric_limits<int>::max();
  for (const Span& span : reference) {
    const Cell offset = subject - Cell{std::clamp(subject.x, span.first, span.last), span.y};
    squared = std::min(squared, offset.x * offset.x + offset.y * offset.y);
  }
  const auto [distance, arc] = ringSectorOf(conditions).value();
  return squared >= distance.min.ceilSquared() &&
         (!distance.max || squared <= distance.max->floorSquared()) &&
         Sector(arc, doubledMiddle).has(subject);
}

}  // namespace

RingSector ringSectorIn(const Conditions& conditions) {
  const auto* direction = conditions.find<Direction>();
  return {bandOf(conditions), direction != nullptr ? direction->arc : Arc{}};
}

std::optional<RingSector> ringSectorOf(const Conditions& conditions) {
  const auto covered = [](const Condition& condition) {
    return match(
        condition, [](const Distance&) { return true; }, [](const Direction&) { return true; },
        [](const Containment&) { return true; }, [](const Side&) { return false; },
        [](const WalkingDistance&) { return false; }, [](const Seeing&) { return false; },
        [](const Seen&) { return false; }, [](const Unseen&) { return false; });
  };
  return std::ranges::all_of(conditions, covered) ? std::optional(ringSectorIn(conditions)) : std::nullopt;
}

std::optional<std::int64_t> clearanceOf(const Conditions& conditions, const Map& map) {
  const std::optional<RingSector> sector = ringSectorOf(conditions);
  if (!sector || !sector->arc.full()) return std::nullopt;
  const SquaredRange distance(sector->distance, map);
  return distance.unbounded ? std::optional(distance.min) : std::nullopt;
}

bool holdAt(const Conditions& conditions, Cell subject, Cell other) {
  const Span cell{other.y, other.x, other.x};
  return holdNear(conditions, subject, {&cell, 1}, other + other);
}

bool holdAt(const Conditions& conditions, Cell subject, const Region& region) {
  return holdNear(conditions, subject, region.spans, region.bounds.low + region.bounds.high);
}

void Relations::claim(int words) {
  requireRoom(words_ += std::int64_t{2} * words);
  budget_.spend(words);
}

const Ring& Relations::ring(const RingSector& sector) {
  const SquaredRange distance(sector.distance, scenario_.map);
  const auto [entry, fresh] = rings_.try_emplace({distance, sector.arc}, layout_, distance, sector.arc);
  if (fresh) claim(entry->second.words());
  return entry->second;
}

const Spans& Relations::cellsOf(int rule) {
  if (const auto known = cells_.find(rule); known != cells_.end()) return known->second;
  const Rule& source = scenario_.rules[rule];
  const std::vector<Span>& region = scenario_.regions[*source.region].spans;
  const RingSector sector = ringSectorIn(source.conditions);
  const SquaredRange distance(sector.distance, scenario_.map);
  const std::int64_t reach = floorSqrt(distance.unbounded ? distance.min : distance.max);
  budget_.spend(std::ssize(region) * (2 * std::min<std::int64_t>(reach, layout_.height) + 1) * 4);
  Spans cells = cellsAround(region, distance, sector.arc, layout_.whole());
  claim(static_cast<int>(cells.size()));
  return cells_.emplace(rule, std::move(cells)).first->second;
}

const CellRelation& Relations::zone(int rule) {
  const Rule& source = scenario_.rules[rule];
  Relation relation = ringSectorFor(rule, source.conditions).value();
  if (source.subjects.empty() || ringSectorOf(source.conditions)) return *relation.forSubject;
  relation.subject = source.subjects[0];
  return *surveyed(rule, source.conditions, false, relation).forSubject;
}

const CellRelation& Relations::offDoors(int moment) {
  if (const auto known = offDoors_.find(moment); known != offDoors_.end()) return known->second;
  std::vector<Cell> doors;
  for (const Door& door : scenario_.doors) {
    if (door.until == moment) doors.push_back(door.cell);
  }
  claim(Zone::kSets * layout_.words);
  return offDoors_
      .try_emplace(moment, layout_, difference(spansOf(layout_.whole()), spansOf(std::move(doors))))
      .first->second;
}

std::optional<Relation> Relations::ringSectorFor(int rule, const Conditions& conditions) {
  if (scenario_.rules[rule].region) {
    if (!zones_.contains(rule)) {
      claim(Zone::kSets * layout_.words);
      zones_.try_emplace(rule, layout_, cellsOf(rule));
    }
    return Relation{.forSubject = &zones_.at(rule), .steady = true};
  }
  // Two units never share a cell, so a distance of at least 1 in any direction says nothing.
  const std::optional<std::int64_t> clearance = clearanceOf(conditions, scenario_.map);
  if (!scenario_.rules[rule].sometime() && clearance && *clearance <= 1) return std::nullopt;
  const RingSector sector = ringSectorIn(conditions);
  return Relation{.forSubject = &ring(sector),
                  .forOther = &ring({sector.distance, sector.arc.opposite()}),
                  .steady = true};
}

std::vector<Relation> Relations::of(int rule) {
  const Rule& source = scenario_.rules[rule];
  const std::span<const int> subjects = source.subjects;
  std::vector<Relation> relations;
  if (source.pairwise()) requireRoom(std::int64_t{8} * std::ssize(subjects) * std::ssize(subjects));
  const std::size_t first = source.pairwise() ? 1 : 0;
  if (subjects.size() <= first) return relations;
  const bool hasLater = source.pairwise() && subjects.size() > 2;
  const Conditions later = hasLater ? betweenLaterSubjects(source.conditions) : Conditions();
  const std::optional<Relation> toReference = ringSectorFor(rule, source.conditions);
  const std::optional<Relation> amongLater = hasLater ? ringSectorFor(rule, later) : std::nullopt;
  const bool plain = ringSectorOf(source.conditions).has_value();
  const auto add = [&](bool isLater, int subject, int other) {
    std::optional<Relation> relation = isLater ? amongLater : toReference;
    if (!relation || subject == other) return;
    relation->subject = subject;
    relation->other = other;
    relations.push_back(plain ? *relation
                              : surveyed(rule, isLater ? later : source.conditions, isLater, *relation));
  };
  for (std::size_t index = first; index < subjects.size(); ++index) {
    if (source.region) add(false, subjects[index], kNobody);
    for (const int other : source.others) add(false, subjects[index], other);
    for (std::size_t earlier = 0; source.pairwise() && earlier < (amongLater ? index : 1); ++earlier) {
      add(earlier > 0, subjects[index], subjects[earlier]);
    }
  }
  return relations;
}

}  // namespace pincer::tactical
