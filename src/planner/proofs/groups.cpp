#include "planner/proofs/groups.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/disjoint_sets.hpp"
#include "scenario/parts.hpp"

namespace pincer::proofs {
namespace {

using Group = std::vector<int>;

/// Of so many units, every pair is swept, and then all together.
constexpr int kLargestGroup = 16;
/// And of so many, every three.
constexpr int kLargestForTriples = 6;
/// Few units on few cells, or units with little room for each, have far fewer states than their cells would
/// allow.
constexpr int kFewCells = 64;
constexpr int kCrampedCells = 3;
constexpr double kWorkWhenCramped = 4e6;

class Groups {
 public:
  explicit Groups(const Facts& facts) : facts_(facts), linked_(facts.units()) {}

  void tieByRules() {
    std::vector<Group> ofMoments(facts_.scenario.moments.size());
    for (const int index : facts_.allRules) {
      const Rule& rule = facts_.scenario.rules[index];
      for (const int moment : momentsOf(rule)) {
        for (const int unit : partiesTo(rule)) ofMoments[moment].push_back(unit);
      }
      if (rule.pairwise() || rule.anyOf) tie(partiesTo(rule));
      if (rule.others.empty()) continue;
      for (const int subject : rule.subjects) {
        Group units = rule.others;
        units.push_back(subject);
        tie(std::move(units));
      }
    }
    for (const Group& units : ofMoments) tie(units);
    addLinked();
  }

  Pausable<> linkByGround() {
    const Territories& territories = facts_.territories;
    std::map<int, int> firstIn;
    CellSets shared(facts_.layout, 1);
    for (int unit = 0; unit < facts_.units(); ++unit) {
      if (isFixed(facts_.scenario.units[unit])) continue;
      const auto [entry, fresh] = firstIn.try_emplace(territories.numberOf(unit), unit);
      linked_.unite(unit, entry->second);
      if (!fresh) continue;
      for (const auto& [number, other] : firstIn) {
        if (facts_.layout.intersect(shared[0], territories.of(unit), territories.of(other))) {
          linked_.unite(unit, other);
        }
      }
      facts_.budget.spend(std::ssize(firstIn) * facts_.layout.words);
      co_await facts_.budget.pause();
    }
    addLinked();
  }

  /// They share the plan's end, if nothing else.
  void linkAll() {
    for (int unit = 1; unit < facts_.units(); ++unit) linked_.unite(0, unit);
    addLinked();
  }

  [[nodiscard]] std::vector<Group> list() const { return {found_.begin(), found_.end()}; }

 private:
  void tie(Group units) {
    std::erase_if(units, [&](int unit) { return isFixed(facts_.scenario.units[unit]); });
    std::ranges::sort(units);
    units.erase(std::ranges::unique(units).begin(), units.end());
    for (const int unit : units) linked_.unite(units[0], unit);
    addWithParts(units);
  }

  void addLinked() {
    std::map<int, Group> members;
    for (int unit = 0; unit < facts_.units(); ++unit) {
      if (!isFixed(facts_.scenario.units[unit])) members[linked_.find(unit)].push_back(unit);
    }
    for (const auto& [first, units] : members) addWithParts(units);
  }

  void addWithParts(const Group& units) {
    const auto size = static_cast<int>(units.size());
    if (size < 2 || size > kLargestGroup || !found_.insert(units).second) return;
    facts_.budget.spend(std::int64_t{100} * size * size);
    for (int last = 1; last < size; ++last) {
      for (int middle = 0; middle < last; ++middle) {
        found_.insert({units[middle], units[last]});
        for (int first = 0; first < middle && size <= kLargestForTriples; ++first) {
          found_.insert({units[first], units[middle], units[last]});
        }
      }
    }
  }

  const Facts& facts_;
  DisjointSets linked_;
  std::set<Group> found_;
};

}  // namespace

Pausable<std::vector<Group>> groupsOf(const Facts& facts) {
  Groups groups(facts);
  groups.tieByRules();
  co_await groups.linkByGround();
  groups.linkAll();
  co_return groups.list();
}

std::int64_t likelyWorkFor(const Facts& facts, const Group& group) {
  double work = 400.0 * (facts.layout.words + 20);
  int roomiest = 1;
  for (const int unit : group) {
    work *= facts.territories.sizeOf(unit);
    roomiest = std::max(roomiest, facts.territories.sizeOf(unit));
  }
  const int cramped =
      std::ssize(group) <= kLargestForTriples ? kFewCells : kCrampedCells * static_cast<int>(group.size());
  const double most = roomiest < cramped ? kWorkWhenCramped : 1e15;
  return static_cast<std::int64_t>(std::min(work / roomiest, most));
}

}  // namespace pincer::proofs
