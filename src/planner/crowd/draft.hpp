// Routes that are free of collisions, with the means to take a few out and draw them again.
#pragma once

#include <span>

#include "planner/crowd/router.hpp"

namespace pincer::crowd {

/// A few units, each once.
class Group {
 public:
  static constexpr int kMost = 16;

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int operator[](int index) const { return units_[index]; }
  [[nodiscard]] const int* begin() const { return units_.data(); }
  [[nodiscard]] const int* end() const { return units_.data() + size_; }

  void add(int unit) {
    if (unit != kNobody && size_ < kMost && std::ranges::find(*this, unit) == end()) units_[size_++] = unit;
  }
  /// Leaves the first `kept` in their places.
  void shuffle(Random& random, int kept) {
    for (int index = kept + 1; index < size_; ++index) {
      std::swap(units_[index], units_[kept + random.below(index - kept + 1)]);
    }
  }

 private:
  std::array<int, kMost> units_{};
  int size_ = 0;
};

class Draft {
 public:
  /// Takes those of the routes that serve their units and are clear of the ones before them.
  Draft(const Crowd& crowd, Fields& fields, Random& random, std::vector<Route> routes, int lastTick);

  [[nodiscard]] const Timetable& timetable() const { return timetable_; }
  /// A unit without a route has an empty one.
  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }

  /// The unit whose route keeps another from making that stop, if any does.
  [[nodiscard]] int blockerOf(Stop stop, int tick) const;

  /// Takes the unit's route out for the ticks before `end`. From then on it keeps its resting place.
  void lift(int unit, int end);
  /// Finds a lifted unit a new route, and returns the tick of its last step, or kNever.
  int redraw(int unit, int latest);
  /// Gives a lifted unit its old route, if that is still clear.
  bool putBack(int unit);
  /// Ends the change. Lifted units that were not drawn again are left without a route.
  void keep();
  void undo();

 private:
  struct Lifted {
    int unit = 0;
    int end = 0;
    bool drawn = false;
    Route route;
  };

  Lifted& liftedOf(int unit);
  void toggle(int unit, const Route& route, int end);
  void enrol(int unit, int end);

  const Crowd& crowd_;
  Timetable timetable_;
  Router router_;
  std::vector<Route> routes_;
  std::vector<Spot> roster_;  ///< By tick and unit.
  std::array<Lifted, Group::kMost> lifted_;
  int liftedCount_ = 0;
};

}  // namespace pincer::crowd
