#include "scenario/condition.hpp"

#include <array>
#include <utility>

namespace pincer {
namespace {

/// What shared code may assume of a condition. The defaults assume nothing.
struct Traits {
  std::string_view keyword;
  Range band;
  bool symmetric = false;
  bool steady = false;
  bool onlyFromFirstSubject = false;
  bool sight = false;
};

Traits traitsOf(const Condition& condition) {
  return match(
      condition,
      [](const Distance& distance) {
        return Traits{.keyword = "distance", .band = distance.range, .symmetric = true, .steady = true};
      },
      [](const Direction& direction) {
        return Traits{.keyword = "direction",
                      .symmetric = direction.arc.full(),
                      .steady = true,
                      .onlyFromFirstSubject = true};
      },
      [](const Containment& containment) { return Traits{.band = containment.band(), .steady = true}; },
      [](const Side&) { return Traits{.keyword = "side"}; },
      [](const WalkingDistance&) { return Traits{.keyword = "walk", .symmetric = true, .steady = true}; },
      [](const Seeing&) { return Traits{.keyword = "seeing", .sight = true}; },
      [](const Seen&) { return Traits{.keyword = "seen", .sight = true}; },
      [](const Unseen&) { return Traits{.keyword = "unseen", .sight = true}; });
}

template <std::size_t... Kinds>
auto oneOfEach(std::index_sequence<Kinds...>) {
  return std::array{Condition(std::in_place_index<Kinds>)...};
}

}  // namespace

Conditions::Conditions(std::initializer_list<Condition> conditions) {
  for (const Condition& condition : conditions) set(condition);
}

bool Conditions::has(const Condition& condition) const {
  return std::ranges::count(list_, condition) > 0;
}

Condition& Conditions::slotFor(const Condition& blank) {
  const auto slot =
      std::ranges::find_if(list_, [&](const Condition& other) { return other.index() >= blank.index(); });
  return slot != list_.end() && slot->index() == blank.index() ? *slot : *list_.insert(slot, blank);
}

std::string_view keywordOf(const Condition& condition) {
  return traitsOf(condition).keyword;
}

std::optional<Condition> conditionNamed(std::string_view keyword) {
  for (const Condition& blank : oneOfEach(std::make_index_sequence<std::variant_size_v<Condition>>())) {
    if (!keyword.empty() && keywordOf(blank) == keyword) return blank;
  }
  return std::nullopt;
}

Range bandOf(const Conditions& conditions) {
  Range all;
  for (const Condition& condition : conditions) {
    const Range band = traitsOf(condition).band;
    all.min = std::max(all.min, band.min);
    if (band.max) all.max = std::min(all.max.value_or(*band.max), *band.max);
  }
  return all;
}

bool isSymmetric(const Conditions& conditions) {
  return std::ranges::all_of(conditions, &Traits::symmetric, traitsOf);
}

bool isSteady(const Conditions& conditions) {
  return std::ranges::all_of(conditions, &Traits::steady, traitsOf);
}

bool usesSight(const Conditions& conditions) {
  return std::ranges::any_of(conditions, &Traits::sight, traitsOf);
}

Conditions betweenLaterSubjects(const Conditions& conditions) {
  Conditions kept;
  for (const Condition& condition : conditions) {
    if (!traitsOf(condition).onlyFromFirstSubject) kept.set(condition);
  }
  return kept;
}

}  // namespace pincer
