#include "planner/prioritized/arrivals.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace pincer::prioritized {
namespace {

/// For each vertex, a tick before which a unit cannot be there, or kNever.
using Arrivals = std::vector<int>;

/// A partner that may be further away counts as anywhere.
constexpr int kWidestRange = 4;
constexpr std::int64_t kMostEntries = 16'000'000;

class Proof {
 public:
  Proof(const Mission& mission, const Story& story, std::span<const int> units)
      : mission_(mission),
        story_(story),
        tiles_(mission.tiles),
        units_(units),
        wave_(tiles_),
        moments_(story.order().size()) {}

  Pausable<bool> run() {
    for (const int moment : story_.order()) {
      const bool possible = co_await hold(moment);
      if (!possible) co_return true;
    }
    for (const int unit : units_) {
      for (const Constraint& constraint : mission_.actors[unit].constraints) {
        const Rule& rule = ruleOf(constraint);
        if (!rule.origin() && !rule.atEnd) continue;
        const bool possible = co_await mayFollow(unit, constraint);
        if (!possible) co_return true;
      }
    }
    co_return false;
  }

 private:
  /// Where a unit could be when its last moment begins.
  struct Past {
    int moment = 0;
    Arrivals there;
  };

  [[nodiscard]] const Rule& ruleOf(const Constraint& constraint) const {
    return mission_.scenario.rules[constraint.rule];
  }
  [[nodiscard]] int originOf(const Rule& rule) const {
    return rule.origin() && !rule.atEnd ? moments_[*rule.origin()] + story_.lengthOf(*rule.origin()) : 0;
  }
  /// Without a horizon, only never is too late.
  [[nodiscard]] int lastTick() const { return mission_.scenario.lastTick.value_or(kNever - 1); }

  /// It walks on from the seeds, each at its own tick. Slow ground is left out, which can only make it
  /// sooner.
  Pausable<Arrivals> spread(const Actor& actor, const Arrivals& seeds) {
    std::vector<std::pair<int, Vertex>> waiting;
    for (Vertex vertex = 0; vertex < tiles_.vertices(); ++vertex) {
      if (seeds[vertex] < kNever) waiting.emplace_back(actor.clock.beatsBy(seeds[vertex]), vertex);
    }
    std::ranges::sort(waiting);
    mission_.budget().spend(2 * tiles_.vertices() + 40 * std::ssize(waiting));
    Arrivals arrivals = seeds;
    wave_.begin(*actor.mask);
    int beat = 0;
    for (auto next = waiting.begin(); next != waiting.end() || !wave_.over(); ++beat) {
      if (wave_.over()) beat = next->first;
      for (; next != waiting.end() && next->first == beat; ++next) {
        Bits cell{};
        add(cell, next->second);
        if (!wave_.seen(next->second)) wave_.seed(tileOf(next->second), cell);
      }
      const auto reach = [&](int tile, const Bits& fresh, const auto&) {
        forVertices(fresh, tile, [&](Vertex vertex) { arrivals[vertex] = actor.clock.tickOf(beat + 1); });
      };
      const int tiles = tiles_.directions() == kStraightSteps ? wave_.advance<4, false>(reach)
                                                              : wave_.advance<8, false>(reach);
      mission_.budget().spend(std::int64_t{100} * (1 + tiles));
      co_await mission_.budget().pause();
    }
    co_return arrivals;
  }

  /// From its last moment if that is known to come first, and else from its start.
  Pausable<Arrivals> arrivalsOf(int unit, bool afterItsLast) {
    if (afterItsLast) co_return co_await spread(mission_.actors[unit], pasts_.at(unit).there);
    Arrivals start(tiles_.vertices(), kNever);
    start[tiles_.vertexOf(mission_.scenario.units[unit].start)] = 0;
    co_return co_await spread(mission_.actors[unit], start);
  }

  [[nodiscard]] bool follows(int unit, const Rule& rule) const {
    const auto past = pasts_.find(unit);
    return past != pasts_.end() && (rule.atEnd || rule.origin() == past->second.moment);
  }

  /// Raises each of `own` to when the constraint could hold there. `partner` may be null.
  Pausable<> narrow(Arrivals& own, const Constraint& constraint, const Arrivals* partner) {
    const int range = constraint.range.value_or(kNever);
    if (constraint.area == nullptr && (partner == nullptr || range > kWidestRange)) co_return;
    const auto soonestAt = [&](Cell cell) {
      if (constraint.area != nullptr) return constraint.area->has(cell) ? 0 : kNever;
      int soonest = kNever;
      for (Cell offset{0, -range}; offset.y <= range; ++offset.y) {
        for (offset.x = -range; offset.x <= range; ++offset.x) {
          if (!constraint.offsets->has(offset) || !mission_.context.layout().contains(cell - offset)) {
            continue;
          }
          soonest = std::min(soonest, (*partner)[tiles_.vertexOf(cell - offset)]);
        }
      }
      return soonest;
    };
    const int side = constraint.area != nullptr ? 1 : 2 * range + 1;
    for (int tile = 1; tile < tiles_.count(); ++tile) {
      forVertices(tiles_.passable()[tile], tile, [&](Vertex vertex) {
        if (own[vertex] < kNever) own[vertex] = std::max(own[vertex], soonestAt(tiles_.cellOf(vertex)));
      });
      mission_.budget().spend(std::int64_t{kVerticesPerTile} * (4 + 2 * side * side));
      co_await mission_.budget().pause();
    }
  }

  /// Works out when and where the moment could begin. Returns false if it cannot.
  Pausable<bool> hold(int moment) {
    int& first = moments_[moment];
    int last = lastTick();
    std::vector<const Rule*> rules;
    for (const int index : mission_.rules) {
      const Rule& rule = mission_.scenario.rules[index];
      if (rule.moment != moment || rule.subjects.empty()) continue;
      const Timing& timing = mission_.timings[index];
      rules.push_back(&rule);
      first = std::max(first, originOf(rule) + timing.window.first);
      const bool binds = !rule.origin() && timing.window.last < Mission::kOpenEnd;
      last = std::min(last, (binds ? std::min(timing.window.last, lastTick()) : lastTick()) - timing.stretch);
    }
    std::map<int, Arrivals> there;
    for (const auto& part : story_.partsOf(moment)) {
      const int unit = part.first;
      if (there.contains(unit) || std::ranges::count(units_, unit) == 0) continue;
      const bool later = std::ranges::any_of(rules, [&](const Rule* rule) { return follows(unit, *rule); });
      Arrivals arrivals = co_await arrivalsOf(unit, later);
      there.emplace(unit, std::move(arrivals));
    }
    for (const auto& part : story_.partsOf(moment)) {
      const auto own = there.find(part.first);
      const auto partner = there.find(part.second->partner);
      const Arrivals* its = partner == there.end() ? nullptr : &partner->second;
      if (own != there.end()) co_await narrow(own->second, *part.second, its);
    }
    for (const auto& [unit, arrivals] : there) first = std::max(first, std::ranges::min(arrivals));
    if (first > last) co_return false;
    for (auto& [unit, arrivals] : there) {
      for (int& tick : arrivals) tick = tick > last ? kNever : std::max(tick, first);
      pasts_[unit] = {moment, std::move(arrivals)};
    }
    co_return true;
  }

  /// Whether a constraint that comes after a moment, or at the end, still fits into the plan.
  Pausable<bool> mayFollow(int unit, const Constraint& constraint) {
    const Rule& rule = ruleOf(constraint);
    const Timing& timing = mission_.timings[constraint.rule];
    if (!rule.atEnd &&
        originOf(rule) + (timing.open ? timing.window.first : timing.window.last) > lastTick()) {
      co_return false;
    }
    const bool binds = timing.window.first <= timing.window.last;
    if (constraint.area == nullptr || rule.moment || !binds || !follows(unit, rule)) co_return true;
    Arrivals arrivals = co_await arrivalsOf(unit, true);
    co_await narrow(arrivals, constraint, nullptr);
    co_return std::ranges::min(arrivals) <= lastTick() - timing.stretch;
  }

  const Mission& mission_;
  const Story& story_;
  const Tiles& tiles_;
  std::span<const int> units_;
  TileWave wave_;
  std::vector<int> moments_;  ///< No moment begins sooner.
  std::map<int, Past> pasts_;
};

}  // namespace

Pausable<bool> provedTooLate(const Mission& mission, const Story& story, std::span<const int> units) {
  const auto entries = std::int64_t{2} * mission.tiles.vertices() * std::ssize(units);
  if (story.order().empty() || entries > kMostEntries) co_return false;
  Proof proof(mission, story, units);
  co_return co_await proof.run();
}

}  // namespace pincer::prioritized
