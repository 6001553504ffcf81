// Two relaxations, each of which holds whatever the plan's length: one forgets time, the other all that
// could still happen after the shortest plan's end.
#include "planner/tactical/never.hpp"

#include "planner/tactical/pair_states.hpp"
#include "planner/tactical/search.hpp"
#include "planner/tactical/support.hpp"
#include "scenario/parts.hpp"

namespace pincer::tactical {
namespace {

constexpr std::int64_t kOpeningWork = 100'000'000;

bool isEndless(const Rule& rule) {
  return !rule.sometime() && !rule.atEnd && !rule.time.max;
}

bool isAlways(const Rule& rule) {
  return isEndless(rule) && !rule.after && rule.time.min == 0;
}

/// Stands for every tick of a steady relation.
constexpr int kAnyTick = 0;

/// Where each unit could ever be, and where it could be when the plan ends. It leaves out the rules that are
/// not steady, which can only add cells.
class Timeless {
 public:
  Timeless(Context& context, std::span<const int> rules)
      : context_(context), layout_(context.layout()), finder_(layout_, context.budget()) {
    std::ranges::copy_if(rules, std::back_inserter(rules_),
                         [&](int rule) { return isSteady(context.scenario().rules[rule].conditions); });
    requireRoom(2 * std::ssize(context.scenario().units) * layout_.words);
  }

  Pausable<bool> possible() {
    for (; flooded_ < std::ssize(context_.scenario().units); ++flooded_) co_await flood(flooded_);
    for (const int rule : rules_) {
      for (const Relation& relation : context_.relations().of(rule)) {
        if (!anyLeft(relation, restBefore(rule, relation) ? atEnd_ : ever_, false)) co_return false;
        co_await context_.budget().pause();
      }
    }
    for (int before = -1; before != removals_;) {
      before = removals_;
      for (const int rule : rules_) {
        const Rule& source = context_.scenario().rules[rule];
        if (!source.atEnd && !isEndless(source)) continue;
        for (const Relation& relation : context_.relations().of(rule)) {
          if (!anyLeft(relation, atEnd_, true)) co_return false;
          co_await context_.budget().pause();
        }
      }
      if (shareTheirOnlyCell()) co_return false;
    }
    co_return true;
  }

  /// Lets two planned units move freely together until they reach nothing new, and narrows their sets to
  /// that.
  Pausable<bool> possibleTogether(int first, int second) {
    const auto forRelations = [&](const auto& visit) {
      for (const int rule : rules_) {
        for (const Relation& relation : context_.relations().of(rule)) {
          if (std::minmax(relation.subject, relation.other) == std::minmax(first, second)) {
            visit(context_.scenario().rules[rule], relation.cellsFor(second));
          }
        }
      }
    };
    std::vector<const CellRelation*> always;
    forRelations([&](const Rule& rule, const CellRelation& cells) {
      if (isAlways(rule)) always.push_back(&cells);
    });
    PairStates states(context_.movement(), context_.budget());
    CellSets starts(layout_, 2);
    layout_.add(starts[0], context_.scenario().units[first].start);
    layout_.add(starts[1], context_.scenario().units[second].start);
    states.start(starts[0], starts[1]);
    for (std::int64_t known = 0; std::exchange(known, states.count()) != states.count();) {
      states.advance(ever_[first], ever_[second]);
      for (const CellRelation* cells : always) states.keepOnly(*cells, kAnyTick);
      co_await context_.budget().pause();
    }
    bool met = states.project(ever_[first], ever_[second]);
    forRelations([&](const Rule&, const CellRelation& cells) { met = met && states.anyIn(cells, kAnyTick); });
    states.keepOnly(atEnd_[first], atEnd_[second]);
    forRelations([&](const Rule& rule, const CellRelation& cells) {
      if (rule.atEnd || isEndless(rule)) states.keepOnly(cells, kAnyTick);
    });
    if (!met || !states.project(atEnd_[first], atEnd_[second])) co_return false;
    co_return co_await possible();
  }

 private:
  /// Whether its units are fixed, and have come to rest by the time that the rule's window opens.
  [[nodiscard]] bool restBefore(int rule, const Relation& relation) const {
    const Scenario& scenario = context_.scenario();
    const std::int64_t first = scenario.rules[rule].time.min.ceilTimes(scenario.rate);
    const auto rests = [&](int unit) {
      return unit == kNobody ||
             (isFixed(scenario.units[unit]) && context_.routeEnd(scenario.units[unit]) <= first);
    };
    return rests(relation.subject) && rests(relation.other);
  }

  Pausable<> flood(int unit) {
    const Scenario& scenario = context_.scenario();
    const Unit& source = scenario.units[unit];
    ever_.ensure(layout_, unit + 1);
    atEnd_.ensure(layout_, unit + 1);
    Word* ever = ever_[unit];
    layout_.add(ever, source.start);
    if (isFixed(source)) {
      const Path cells = context_.routeCells(source);
      for (const Cell cell : cells) layout_.add(ever, cell);
      layout_.add(atEnd_[unit], cells.back());
      co_return;
    }
    CellSets sets(layout_, 2);
    Word* open = sets[0];
    layout_.copy(open, context_.movement().passable());
    for (const Door& door : scenario.doors) {
      const auto shut = [&](const Range& window) { return window.min == 0 && !window.max; };
      if (std::ranges::any_of(door.closed, shut)) layout_.remove(open, door.cell);
    }
    for (const Unit& other : scenario.units) {
      if (other.speed == 0 || (other.scripted && other.route.empty())) layout_.remove(open, other.start);
    }
    for (const int rule : rules_) {
      const Rule& limit = scenario.rules[rule];
      if (isAlways(limit) && limit.region && std::ranges::count(limit.subjects, unit) > 0) {
        layout_.intersect(open, open, context_.zone(rule));
      }
    }
    while (context_.movement().spread(sets[1], ever, ever, open) && !layout_.subset(sets[1], ever)) {
      context_.budget().spend(std::int64_t{3} * layout_.words);
      layout_.unite(ever, ever, sets[1]);
      co_await context_.budget().pause();
    }
    layout_.copy(atEnd_[unit], ever);
  }

  /// Whether the relation can hold within `sets`, which it narrows on request.
  bool anyLeft(const Relation& relation, CellSets& sets, bool narrow) {
    scratch_.ensure(layout_, 1);
    for (const int unit : {relation.subject, relation.other}) {
      if (unit == kNobody) break;
      const int partner = relation.partnerOf(unit);
      const auto bounded = [&](int which) { return BoundedSet{sets[which], layout_.bounds(sets[which])}; };
      const bool any = partner == kNobody
                           ? layout_.intersect(scratch_[0], sets[unit], relation.zone(kAnyTick))
                           : layout_.copy(scratch_[0], finder_.supported(relation, unit, kAnyTick,
                                                                         bounded(unit), bounded(partner)));
      if (!any) return false;
      if (!narrow || layout_.subset(sets[unit], scratch_[0])) continue;
      layout_.copy(sets[unit], scratch_[0]);
      ++removals_;
    }
    return true;
  }

  [[nodiscard]] bool shareTheirOnlyCell() const {
    std::vector<Cell> cells;
    for (int unit = 0; unit < std::ssize(context_.scenario().units); ++unit) {
      if (const Box box = layout_.bounds(atEnd_[unit]); box.single()) cells.push_back(box.low);
    }
    std::ranges::sort(cells);
    return std::ranges::adjacent_find(cells) != cells.end();
  }

  Context& context_;
  const Layout& layout_;
  std::vector<int> rules_;
  SupportFinder finder_;
  CellSets ever_;
  CellSets atEnd_;
  CellSets scratch_;
  int flooded_ = 0;
  int removals_ = 0;
};

}  // namespace

Pausable<bool> provedByAPair(Context& context, std::span<const int> rules, std::int64_t allowance) {
  const std::vector<Unit>& units = context.scenario().units;
  bool possible = true;
  co_await runWithin(context.budget(), allowance, [&]() -> Pausable<> {
    Timeless timeless(context, rules);
    possible = co_await timeless.possible();
    for (int first = 0; first < std::ssize(units); ++first) {
      for (int second = 0; second < first && possible; ++second) {
        if (isFixed(units[first]) || isFixed(units[second])) continue;
        possible = co_await timeless.possibleTogether(first, second);
      }
    }
  });
  co_return !possible;
}

Pausable<bool> provedForEveryLength(Context& context, std::span<const int> rules, int shortest) {
  Timeless timeless(context, rules);
  if (!co_await timeless.possible()) co_return true;
  std::vector<int> opening;
  std::ranges::copy_if(rules, std::back_inserter(opening), [&](int index) {
    const Rule& rule = context.scenario().rules[index];
    return !rule.after && !rule.atEnd && (rule.time.max || !rule.sometime());
  });
  bool proved = false;
  co_await runWithin(context.budget(), kOpeningWork, [&]() -> Pausable<> {
    const Problem problem(context, opening, shortest);
    proved = !co_await search(problem);
  });
  co_return proved;
}

}  // namespace pincer::tactical
