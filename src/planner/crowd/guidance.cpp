#include "planner/crowd/guidance.hpp"

#include <algorithm>

namespace pincer::crowd {
namespace {

/// A step costs as much as meeting this many units on it.
constexpr int kStepCost = 4;
/// What a step closer takes off the estimate. It is more than the step costs, which keeps the search narrow.
constexpr int kPull = 6;
/// In the second, the first units too know of all the others.
constexpr int kPasses = 2;

class Guide {
 public:
  Guide(const Crowd& crowd, Fields& fields)
      : crowd_(crowd), tiles_(crowd.tiles), fields_(fields), marks_(tiles_.spots()), ways_(crowd.size()) {}

  void redraw(int unit) {
    addFlow(ways_[unit], -1);
    traceBack(search(crowd_.walkers[unit]), ways_[unit]);
    addFlow(ways_[unit], 1);
  }

  [[nodiscard]] const Route& wayOf(int unit) const { return ways_[unit]; }

 private:
  struct Mark {
    std::array<std::int16_t, kStay> comingFrom{};  ///< How many ways enter the cell from each direction.
    int search = 0;
    int estimate = 0;
    std::uint8_t back = kStay;
    bool closed = false;
  };

  void addFlow(const Route& way, int amount) {
    for (const Stop stop : way) {
      if (stop.back == kStay) continue;
      std::int16_t& flow = marks_[stop.spot].comingFrom[stop.back];
      flow = static_cast<std::int16_t>(flow + amount);
    }
  }

  void open(Spot spot, int estimate, int back) {
    Mark& mark = marks_[spot];
    if (mark.search == searches_ && (mark.closed || mark.estimate <= estimate)) return;
    mark = {mark.comingFrom, searches_, estimate, static_cast<std::uint8_t>(back)};
    open_.emplace_back(-estimate, spot);
    std::ranges::push_heap(open_);
  }

  /// Weighted A*. Returns the cell at which it comes home.
  Spot search(const Walker& walker) {
    const int target = walker.errands[0].target;
    ++searches_;
    open_.clear();
    for (open(walker.origin(), 0, kStay);;) {
      std::ranges::pop_heap(open_);
      const Spot spot = open_.back().second;
      open_.pop_back();
      if (std::exchange(marks_[spot].closed, true)) continue;
      if (crowd_.targets[target].contains(spot)) return spot;
      const Directions down = fields_.downhill(target, spot);
      forDirections(tiles_.exits(spot), [&](int direction) {
        const Spot next = tiles_.step(spot, direction);
        const int toll =
            kStepCost + marks_[spot].comingFrom[direction] + (includes(down, direction) ? -kPull : kPull);
        if (has(crowd_.grounds[walker.ground], next)) {
          open(next, marks_[spot].estimate + toll, opposite(direction));
        }
      });
      crowd_.budget().spend(70);
    }
  }

  void traceBack(Spot spot, Route& way) const {
    for (way = {{spot, marks_[spot].back}}; way.back().back != kStay;) {
      spot = tiles_.step(spot, way.back().back);
      way.push_back({spot, marks_[spot].back});
    }
    std::ranges::reverse(way);
  }

  const Crowd& crowd_;
  const Tiles& tiles_;
  Fields& fields_;
  std::vector<Mark> marks_;
  std::vector<Route> ways_;
  std::vector<std::pair<int, Spot>> open_;
  int searches_ = 0;
};

}  // namespace

Fields guidedFields(const Crowd& crowd, Fields& fields) {
  Guide guide(crowd, fields);
  for (int pass = 0; pass < kPasses; ++pass) {
    for (int unit = 0; unit < crowd.size(); ++unit) guide.redraw(unit);
  }
  Fields guided = fields;
  for (int unit = 0; unit < crowd.size(); ++unit) {
    // Two ways in one field could lead in a circle.
    if (crowd.homeOf(unit).users > 1) continue;
    const Route& way = guide.wayOf(unit);
    for (std::size_t step = 1; step < way.size(); ++step) {
      guided.steer(crowd.walkers[unit].errands[0].target, way[step - 1].spot, opposite(way[step].back));
    }
  }
  return guided;
}

}  // namespace pincer::crowd
