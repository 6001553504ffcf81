// One unit's earliest route through a timetable. The cells where it can be spread a tick at a time, a tile to
// an instruction, and only in tiles from which its target is still near enough. Then one route is traced
// back.
#pragma once

#include "planner/crowd/fields.hpp"
#include "planner/crowd/timetable.hpp"

namespace pincer::crowd {

class Router {
 public:
  Router(const Crowd& crowd, Fields& fields, Random& random, int ticks);

  /// Finds a route that comes to rest by tick `latest`, on a cell that stays clear until before tick `end`.
  bool route(int unit, const Timetable& timetable, int latest, int end, Route& found);

 private:
  /// A tile during one search.
  struct Wave {
    Bits gates{};  ///< Its cells next to tiles that are not awake.
    int first = kNever;
    int last = 0;
    int history = 0;  ///< Plus a tick from `first` to `last`: where its cells at that tick are kept.
  };

  bool runErrand(const Errand& errand, int latest, Route& route);
  template <int Count, bool Plain>
  Spot spread(int& tick);
  [[nodiscard]] Bits withinLimits(Bits cells, int tile, int tick) const;
  void wake(int tile, int tick);
  void wakeNeighbours(int tile, const Bits& cells, int tick);
  void retire(int tick);
  Spot arrivalAt(int tick);
  int clearFrom(Spot spot);
  [[nodiscard]] bool reached(Spot spot, int tick) const;
  [[nodiscard]] Bits ableToLeave(int tile, int tick) const;
  void traceBack(Spot spot, int tick, Route& route);

  const Crowd& crowd_;
  const Tiles& tiles_;
  Fields& fields_;
  Random& random_;
  std::vector<TileSet> slowerThan_;  ///< From 1 beat on; empty without slow ground.

  const Walker* walker_ = nullptr;
  const Timetable* timetable_ = nullptr;
  const Errand* errand_ = nullptr;
  int end_ = 0;
  int began_ = 0;
  int earliest_ = 0;
  int latest_ = 0;
  int nextRetirement_ = 0;

  std::vector<Wave> waves_;
  std::vector<int> awake_;
  std::vector<int> woken_;
  std::array<TileSet, 2> leaving_;  ///< By the tick's parity: the cells from which it can step at the next.
  std::vector<Bits> history_;
  int historyUsed_ = 0;
  std::vector<int> clearFrom_;  ///< By cell, for a home of many cells; -1 until it is asked for.
  std::vector<Spot> asked_;
  std::int64_t work_ = 0;
};

}  // namespace pincer::crowd
