#include "planner/crowd/march.hpp"

#include <algorithm>

#include "planner/crowd/lacam.hpp"
#include "planner/crowd/pibt.hpp"
#include "planner/tactical/lengths.hpp"
#include "scenario/limits.hpp"

namespace pincer::crowd {
namespace {

/// Units step off a lead's path so many of its steps ahead of it.
constexpr int kWarningSteps = 6;
/// They leave a zone so many beats before it is forbidden.
constexpr int kWarningBeats = 3;
/// The march ends after so many units of time in which the crowd has come no closer to its targets.
constexpr int kPatience = 100;

/// The cells of leads that are never let go, and of doors that shut for good. Empty if there are none.
TileSet lastingObstacles(const Crowd& crowd) {
  TileSet obstacles;
  const auto block = [&](Spot spot) {
    obstacles.resize(crowd.tiles.count());
    add(obstacles[tileOf(spot)], spot);
  };
  for (const Walker& walker : crowd.walkers) {
    if (!walker.free()) block(walker.origin());
  }
  for (const Door& door : crowd.world.scenario().doors) {
    if (std::ranges::any_of(door.closed, [](const Range& window) { return !window.max; })) {
      block(crowd.tiles.spotOf(door.cell));
    }
  }
  return obstacles;
}

class March {
 public:
  March(const Crowd& crowd, Fields& fields, Random& random)
      : crowd_(crowd),
        scenario_(crowd.world.scenario()),
        fields_(fields),
        pibt_(crowd, fields, random),
        order_(firstOrder(crowd, fields)),
        routes_(crowd.size()),
        progress_(crowd.size()) {
    for (int unit = 0; unit < crowd.size(); ++unit) routes_[unit] = {crowd.walkers[unit].given[0]};
  }

  std::vector<Route> run() {
    const int horizon = scenario_.lastTick.value_or(limits::kLastTick);
    const int leastTicks =
        scenario_.lastTick && tactical::lengthMatters(scenario_) ? horizon : crowd_.leastLastTick;
    int best = 0;
    int bestAt = 0;
    for (; tick_ < horizon && (reorder() || tick_ < leastTicks); ++tick_) {
      tactical::requireRoom(std::int64_t{tick_} * crowd_.size());
      step();
      if (gained_ > best) bestAt = tick_;
      best = std::max(best, gained_);
      if (tick_ - std::max(bestAt, leastTicks) > kPatience * scenario_.rate + longestClosure()) break;
    }
    for (int unit = 0; unit < crowd_.size(); ++unit) {
      Route& route = routes_[unit];
      if (!route.empty()) {
        route.resize(std::max(costOf(route), crowd_.walkers[unit].setOut()) + 1, {route.back().spot});
      }
    }
    return std::move(routes_);
  }

 private:
  struct Progress {
    int errand = 0;
    int freeAtBeat = 0;  ///< Until then, slow ground holds it.
  };

  [[nodiscard]] int longestClosure() const {
    double longest = 0;
    for (const Door& door : scenario_.doors) {
      for (const Range& window : door.closed) longest = std::max(longest, window.max.value_or(0).toDouble());
    }
    return static_cast<int>(std::min<double>(longest * scenario_.rate, limits::kLastTick));
  }

  [[nodiscard]] int targetOf(int unit) const {
    return crowd_.walkers[unit].errands[progress_[unit].errand].target;
  }
  [[nodiscard]] bool routed(int unit) const {
    return crowd_.walkers[unit].free() && tick_ >= crowd_.walkers[unit].setOut();
  }

  /// Ticks off errands, and puts units that are on their targets last. Returns whether any has further to go.
  bool reorder() {
    std::erase_if(order_, [&](int unit) { return routes_[unit].empty(); });
    bool busy = false;
    std::ranges::stable_partition(order_, [&](int unit) {
      const std::vector<Errand>& errands = crowd_.walkers[unit].errands;
      const auto there = [&] { return crowd_.targets[targetOf(unit)].contains(routes_[unit].back().spot); };
      int& errand = progress_[unit].errand;
      while (routed(unit) && errand + 1 < std::ssize(errands) && tick_ >= errands[errand].from && there()) {
        ++errand;
      }
      busy |= errand + 1 < std::ssize(errands) || !there();
      return !there();
    });
    return busy;
  }

  void step() {
    for (int unit = 0; unit < crowd_.size(); ++unit) {
      if (routes_[unit].empty()) continue;
      const Spot spot = routes_[unit].back().spot;
      routed(unit) ? pibt_.place(unit, spot, targetOf(unit)) : pibt_.placeWithoutTarget(unit, spot);
    }
    for (int unit = 0; unit < crowd_.size(); ++unit) {
      if (!routed(unit)) lead(unit);
    }
    shutDoors();
    for (const int unit : order_) {
      if (routed(unit)) restrain(unit);
    }
    for (const bool urgent : {true, false}) {
      for (const int unit : order_) {
        if (!routed(unit) || routes_[unit].empty() || (urgent && !pibt_.mustLeave(unit))) continue;
        if (!pibt_.settle(unit)) routes_[unit].clear();
      }
    }
    for (int unit = 0; unit < crowd_.size(); ++unit) {
      if (!routes_[unit].empty()) record(unit);
    }
    pibt_.clear();
    crowd_.budget().spend(std::int64_t{40} * crowd_.size());
  }

  void lead(int unit) {
    const Route& given = crowd_.walkers[unit].given;
    const int back = tick_ + 1 < std::ssize(given) ? given[tick_ + 1].back : kStay;
    pibt_.pin(unit, back == kStay ? kStay : opposite(back));
    const int last = std::min(crowd_.walkers[unit].setOut(), tick_ + kWarningSteps * scenario_.rate);
    for (int tick = tick_ + 2, threat = 2 * kWarningSteps; tick <= last && threat > 0; ++tick) {
      if (given[tick].back != kStay) pibt_.threaten(given[tick].spot, threat--);
    }
  }

  void shutDoors() {
    const int ahead = tick_ + 1 + scenario_.rate;
    if (ahead >= doorsKnownUntil_) {
      doorsKnownUntil_ = 2 * ahead + 64;
      closed_.assign(scenario_.doors.size(), std::vector<bool>(doorsKnownUntil_ + 1));
      for (std::size_t door = 0; door < closed_.size(); ++door) {
        for (const int tick : crowd_.world.closedTicks(scenario_.doors[door], doorsKnownUntil_)) {
          closed_[door][tick] = true;
        }
      }
    }
    for (std::size_t door = 0; door < closed_.size(); ++door) {
      const Spot spot = crowd_.tiles.spotOf(scenario_.doors[door].cell);
      if (closed_[door][tick_ + 1]) pibt_.shut(spot);
      // Whoever stepped in now might have no beat to step out on.
      if (closed_[door][ahead - 1]) pibt_.threaten(spot, 1);
    }
  }

  /// Holds a unit that has no beat, and keeps one that has within its limits.
  void restrain(int unit) {
    const Walker& walker = crowd_.walkers[unit];
    const int beat = walker.pace.beatsBy(tick_ + 1);
    if (beat == walker.pace.beatsBy(tick_) || beat < progress_[unit].freeAtBeat) {
      if (!pibt_.pin(unit, kStay)) routes_[unit].clear();
      return;
    }
    if (walker.limits.empty()) return;
    const Spot here = routes_[unit].back().spot;
    const auto beatsAllowed = [&](Spot spot) {
      int beats = 0;
      while (beats < kWarningBeats && crowd_.allows(walker, spot, walker.pace.tickOf(beat + beats))) ++beats;
      return beats;
    };
    const int staying = beatsAllowed(here);
    Directions open = 0;
    Directions safer = 0;
    forDirections(pibt_.open(unit), [&](int direction) {
      const int beats = beatsAllowed(crowd_.tiles.step(here, direction));
      open |= beats >= staying ? 1 << direction : 0;
      safer |= beats > staying ? 1 << direction : 0;
    });
    pibt_.restrict(unit, open, safer);
    crowd_.budget().spend(100 * std::ssize(walker.limits));
  }

  void record(int unit) {
    const Walker& walker = crowd_.walkers[unit];
    Route& route = routes_[unit];
    const Stop stop = routed(unit)              ? pibt_.next(unit)
                      : tick_ < walker.setOut() ? walker.given[tick_ + 1]
                                                : Stop{walker.origin()};
    if (stop.back != kStay) {
      progress_[unit].freeAtBeat = walker.pace.beatsBy(tick_ + 1) + crowd_.beatsOn(stop.spot);
      if (routed(unit)) {
        gained_ += includes(fields_.downhill(targetOf(unit), route.back().spot), opposite(stop.back)) ? 1 : 0;
        gained_ -= includes(fields_.downhill(targetOf(unit), stop.spot), stop.back) ? 1 : 0;
      }
    }
    route.push_back(stop);
  }

  const Crowd& crowd_;
  const Scenario& scenario_;
  Fields& fields_;
  Pibt pibt_;
  std::vector<std::int16_t> order_;
  std::vector<Route> routes_;
  std::vector<Progress> progress_;
  std::vector<std::vector<bool>> closed_;  ///< By door and tick.
  int doorsKnownUntil_ = 0;
  int tick_ = 0;
  int gained_ = 0;  ///< Steps toward targets, less those away from them.
};

}  // namespace

std::vector<Route> march(const Crowd& crowd, Fields& fields, Random& random) {
  TileSet obstacles = lastingObstacles(crowd);
  if (obstacles.empty()) return March(crowd, fields, random).run();
  Fields around(crowd, std::move(obstacles));
  return March(crowd, around, random).run();
}

}  // namespace pincer::crowd
