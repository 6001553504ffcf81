#include "planner/paper/method.hpp"

#include <fmt/core.h>

#include "base/random.hpp"
#include "planner/paper/timed_astar.hpp"
#include "planner/tactical/conflicts.hpp"

namespace pincer::paper {
namespace {

/// A movement that the unit has to make, with the cells that it may steer for.
struct Leg {
  const Demand* demand;
  std::vector<Cell> planningNodes;
};

class PaperPlanner {
 public:
  PaperPlanner(tactical::Context& context, Stages& stages, Listener* listener)
      : context_(context),
        scenario_(context.scenario()),
        end_(scenario_.lastTick.value_or(0)),
        stages_(stages),
        listener_(listener),
        specifications_(specificationsOf(context)),
        paths_(scenario_.units.size()),
        obstacles_(context, paths_) {}

  Result run() {
    std::vector<int>& order = stages_.firstOrder;
    for (int unit = 0; unit < std::ssize(scenario_.units); ++unit) {
      if (!scenario_.units[unit].scripted) {
        order.push_back(unit);
      } else if (!placeScripted(unit)) {
        return {.proved = true};
      }
    }
    // So far only scripted paths are known, so a movement without a valid position is impossible in any
    // order.
    for (const int unit : order) {
      if (!legsFor(demandsOn(unit, specifications_, paths_))) return {.proved = true};
    }
    std::ranges::stable_sort(order, {}, [&](int unit) { return timeAvailable(unit); });
    if (listener_ != nullptr) {
      std::vector<int> ticks(order.size());
      std::ranges::transform(order, ticks.begin(), [&](int unit) { return timeAvailable(unit); });
      listener_->ordered(order, ticks);
    }
    return {placeFrom(order) ? std::optional(Plan{end_, paths_, {}}) : std::nullopt};
  }

 private:
  bool placeScripted(int unit) {
    const Unit& source = scenario_.units[unit];
    const auto beatAt = [&](std::int64_t tick) {
      return static_cast<int>(clockOf(scenario_, source).beatsBy(tick));
    };
    const Path cells = context_.routeByBeat(source, beatAt(end_));
    const std::vector<Demand> demands = demandsOn(unit, specifications_, paths_);
    Path path;
    for (int tick = 0; tick <= end_; ++tick) {
      path.push_back(cells[beatAt(tick)]);
      const auto hits = [&](const Path& other) {
        return !other.empty() && tactical::collide(path, other, tick);
      };
      if (obstacles_.at(demands, path.back(), tick) || std::ranges::any_of(paths_, hits)) {
        return false;
      }
    }
    assign(unit, path);
    return std::ranges::all_of(demands, [&](const Demand& demand) { return metAlong(demand, path); });
  }

  void assign(int unit, Path path) {
    paths_[unit] = std::move(path);
    if (listener_ != nullptr) listener_->placed(unit, paths_[unit]);
  }

  void backtrack(int unit, bool overOrder) {
    stages_.addBacktrack(unit, overOrder);
    if (listener_ != nullptr) listener_->backtracked(unit, overOrder);
  }

  static bool metAlong(const Demand& demand, const Path& path) {
    for (int tick = demand.specification->first; tick <= demand.deadline() && tick < std::ssize(path);
         ++tick) {
      if (demand.metAt(path[tick], tick)) return true;
    }
    return false;
  }

  /// Section III.C: the unit with the earliest deadline is the most constrained.
  [[nodiscard]] int timeAvailable(int unit) const {
    int ticks = end_;
    for (const Specification& each : specifications_) {
      if (each.movement && each.relation.subject == unit) {
        ticks = std::min(ticks, Demand{&each, unit, nullptr}.deadline());
      }
    }
    return ticks;
  }

  /// In the order of their deadlines. None if filtering leaves some movement without a position.
  std::optional<std::vector<Leg>> legsFor(const std::vector<Demand>& demands) {
    std::vector<Leg> legs;
    for (const Demand& demand : demands) {
      if (!demand.specification->movement) continue;
      Stages::Positions positions = positionsFor(context_, demand, demands, listener_);
      std::erase_if(stages_.positions, [&](const auto& old) {
        return old.rule == positions.rule && old.unit == positions.unit;
      });
      const std::vector<Cell>& valid = stages_.positions.emplace_back(std::move(positions)).valid;
      if (valid.empty()) return std::nullopt;
      legs.push_back({&demand, planningNodes(demand, valid)});
    }
    std::ranges::stable_sort(legs, {}, [](const Leg& leg) { return leg.demand->deadline(); });
    return legs;
  }

  /// The reference itself for reach, monitor and follow; the other's path for intercept; any valid position,
  /// in random order, for leave and escape.
  std::vector<Cell> planningNodes(const Demand& demand, std::vector<Cell> valid) {
    const Rule& rule = scenario_.rules[demand.specification->rule];
    if (rule.verb == Verb::Leave || rule.verb == Verb::Escape) {
      for (int at = 1; at < std::ssize(valid); ++at) std::swap(valid[at], valid[random_.below(at + 1)]);
      return valid;
    }
    if (demand.partner != nullptr) {
      std::vector<Cell> trail(demand.partner->begin() + demand.specification->first,
                              demand.partner->begin() + demand.deadline() + 1);
      trail.erase(std::ranges::unique(trail).begin(), trail.end());
      return trail;
    }
    const Box box = scenario_.regions[rule.region.value_or(0)].bounds;
    return {{(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2}};
  }

  /// Plans the waiting units in every order, the given one first. Orders that begin alike share that work.
  bool placeFrom(const std::vector<int>& waiting) {  // NOLINT(misc-no-recursion): as deep as there are units.
    for (const int unit : waiting) {
      std::vector<int> rest = waiting;
      std::erase(rest, unit);
      stages_.order.push_back(unit);
      if (place(unit) && placeFrom(rest)) return true;
      stages_.order.pop_back();
      paths_[unit].clear();
      backtrack(unit, true);
    }
    return waiting.empty();
  }

  bool place(int unit) {
    if (listener_ != nullptr) listener_->beganTurn(unit);
    const std::vector<Demand> demands = demandsOn(unit, specifications_, paths_);
    const std::optional<std::vector<Leg>> legs = legsFor(demands);
    const Cell start = scenario_.units[unit].start;
    if (!legs || obstacles_.at(demands, start, 0)) return false;
    std::vector<TimedAStar> searches;
    searches.reserve(legs->size() + 1);
    for (const Leg& leg : *legs) {
      searches.emplace_back(context_, obstacles_, unit, demands, leg.demand, stages_, listener_);
    }
    searches.emplace_back(context_, obstacles_, unit, demands, nullptr, stages_, listener_);
    return walk(unit, *legs, searches, {{start}});
  }

  // NOLINTNEXTLINE(misc-no-recursion): as deep as the unit has movements.
  bool walk(int unit, std::span<const Leg> legs, std::span<TimedAStar> searches, const Progress& progress) {
    if (!legs.empty() && metAlong(*legs[0].demand, progress.path)) {
      return walk(unit, legs.subspan(1), searches.subspan(1), progress);
    }
    searches[0].start(progress);
    if (legs.empty()) {
      std::optional<Progress> whole = searches[0].next(progress.path.back());
      if (whole) assign(unit, std::move(whole->path));
      return whole.has_value();
    }
    const std::vector<Cell>& nodes = legs[0].planningNodes;
    for (std::size_t tried = 0;; ++tried) {
      const std::optional<Progress> further = searches[0].next(nodes[std::min(tried, nodes.size() - 1)]);
      if (!further) return false;
      if (walk(unit, legs.subspan(1), searches.subspan(1), *further)) return true;
      backtrack(unit, false);
    }
  }

  tactical::Context& context_;
  const Scenario& scenario_;
  int end_;
  Stages& stages_;
  Listener* listener_;
  std::vector<Specification> specifications_;
  std::vector<Path> paths_;
  Obstacles obstacles_;
  Random random_{1};
};

}  // namespace

std::optional<std::string> unsupportedFeature(const Scenario& scenario) {
  for (const Rule& rule : scenario.rules) {
    const char* part = rule.duration != 0 ? "for"
                       : rule.moment      ? "as"
                       : rule.after       ? "after"
                       : rule.weight      ? "optional"
                                          : nullptr;
    if (part != nullptr) return fmt::format("'{}' (line {})", part, rule.line);
  }
  // It recurses once for each unit and each movement.
  constexpr std::size_t kDeepest = 1000;
  if (scenario.units.size() + scenario.rules.size() > kDeepest) {
    return fmt::format("more than {} units and rules", kDeepest);
  }
  if (!scenario.lastTick) return "a scenario without a horizon";
  return std::nullopt;
}

Result plan(tactical::Context& context, Stages& stages, Listener* listener) {
  return PaperPlanner(context, stages, listener).run();
}

}  // namespace pincer::paper
