#include "planner/tactical/relations.hpp"

#include <algorithm>
#include <limits>
#include <span>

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
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return match(
        condition,
        [&](const Distance& distance) {
          const auto& [min, max] = distance.range;
          return squared >= min.ceilSquared() && (!max || squared <= max->floorSquared());
        },
        [&](const Direction& direction) { return Sector(direction.arc, doubledMiddle).has(subject); },
        [&](const Containment& containment) { return (squared == 0) == containment.inside; });
  });
}

}  // namespace

std::optional<RingSector> ringSectorOf(const Conditions& conditions) {
  RingSector sector{bandOf(conditions)};
  const auto covered = [&](const Condition& condition) {
    return match(
        condition, [](const Distance&) { return true; },
        [&](const Direction& direction) {
          sector.arc = direction.arc;
          return true;
        },
        [](const Containment&) { return true; });
  };
  return std::ranges::all_of(conditions, covered) ? std::optional(sector) : std::nullopt;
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
  const RingSector sector = ringSectorOf(source.conditions).value();
  const SquaredRange distance(sector.distance, scenario_.map);
  const std::int64_t reach = floorSqrt(distance.unbounded ? distance.min : distance.max);
  budget_.spend(std::ssize(region) * (2 * std::min<std::int64_t>(reach, layout_.height) + 1) * 4);
  Spans cells = cellsAround(region, distance, sector.arc, layout_.whole());
  claim(static_cast<int>(cells.size()));
  return cells_.emplace(rule, std::move(cells)).first->second;
}

const CellRelation& Relations::zone(int rule) {
  if (const auto known = zones_.find(rule); known != zones_.end()) return known->second;
  claim(Zone::kSets * layout_.words);
  return zones_.try_emplace(rule, layout_, cellsOf(rule)).first->second;
}

std::optional<Relation> Relations::betweenUnits(const Rule& rule, const Conditions& conditions) {
  // Two units never share a cell, so a distance of at least 1 in any direction says nothing.
  const std::optional<std::int64_t> clearance = clearanceOf(conditions, scenario_.map);
  if (!rule.sometime() && clearance && *clearance <= 1) return std::nullopt;
  const RingSector sector = ringSectorOf(conditions).value();
  return Relation{.forSubject = &ring(sector),
                  .forOther = &ring({sector.distance, sector.arc.opposite()}),
                  .steady = isSteady(conditions)};
}

std::vector<Relation> Relations::of(int rule) {
  const Rule& source = scenario_.rules[rule];
  const std::span<const int> subjects = source.subjects;
  std::vector<Relation> relations;
  if (source.region) {
    const bool steady = isSteady(source.conditions);
    for (const int subject : subjects) relations.push_back({subject, kNobody, &zone(rule), nullptr, steady});
    return relations;
  }
  const auto add = [&](std::optional<Relation> relation, int subject, int other) {
    if (!relation) return;
    relation->subject = subject;
    relation->other = other;
    relations.push_back(*relation);
  };
  if (source.pairwise()) requireRoom(std::int64_t{8} * std::ssize(subjects) * std::ssize(subjects));
  const std::size_t first = source.pairwise() ? 1 : 0;
  if (subjects.size() <= first) return relations;
  const std::optional<Relation> toReference = betweenUnits(source, source.conditions);
  const std::optional<Relation> amongLater =
      source.pairwise() && subjects.size() > 2 ? betweenUnits(source, betweenLaterSubjects(source.conditions))
                                               : std::nullopt;
  for (std::size_t index = first; index < subjects.size(); ++index) {
    add(toReference, subjects[index], source.unit.value_or(subjects[0]));
    for (std::size_t earlier = 1; amongLater && earlier < index; ++earlier) {
      add(amongLater, subjects[index], subjects[earlier]);
    }
  }
  return relations;
}

}  // namespace pincer::tactical
