#pragma once

#include <deque>
#include <span>
#include <vector>

#include "live/groups/nearest_cells.hpp"
#include "live/groups/right_of_way.hpp"
#include "live/groups/search_queue.hpp"
#include "live/groups/walkers.hpp"
#include "live/overlay.hpp"
#include "live/turn.hpp"

namespace pincer::live {

/// Carries out `go` orders, and keeps idle units on their places and out of the way.
class GroupMovement {
 public:
  explicit GroupMovement(const Board& board);

  /// Sets the unit's defaults, which also apply to the order that it is under.
  void navigate(const Board& board, int unit, const Options& options);
  /// It is no walker any more, because of the order on that line.
  void dismiss(const Turn& turn, int unit, int line);
  /// It is idle where it stands.
  void rest(const Board& board, int unit);
  /// It is about to go somewhere, so others may have its place.
  void leavePlace(int unit) { walkers_.release(unit); }
  /// The units have left their places.
  void go(const Turn& turn, const Order& order, std::span<const int> units);

  /// Once, before the clock starts.
  void survey(const Board& board) { searches_.survey(board); }
  /// Before anyone moves: checks ways and goals, and searches.
  void think(Turn& turn);
  [[nodiscard]] Choices makeWay(const Turn& turn, int unit, int pusher, int first) const;
  /// After all others have moved.
  void move(Turn& turn);
  /// Once the units stand on their new cells.
  void review(const Turn& turn);

  [[nodiscard]] bool busy(const Board& board) const;
  [[nodiscard]] bool arrived(int unit) const { return walkers_[unit].state == Walker::State::Arrived; }
  void describe(const Board& board, Overlay& overlay) const;
  /// The field that the unit is walking down, if any.
  [[nodiscard]] const DistanceField* flowOf(int unit) const {
    return walkers_[unit].going() ? searches_.pathfinder().fieldTo(walkers_[unit].navigator.hub().vertex)
                                  : nullptr;
  }
  [[nodiscard]] std::int64_t bytes() const;

 private:
  [[nodiscard]] Vertex loneGoal(const Turn& turn, const Order& order, int unit, Vertex wanted);
  void setOut(const Turn& turn, const Order& order, int unit, Vertex goal, Hub hub);
  void matchGoals(Turn& turn);
  void checkGoal(const Turn& turn, int unit);
  /// For one without a goal, if it has been pushed onto another's place.
  void findPlace(const Board& board, int unit);
  [[nodiscard]] Vertex freeNear(const Board& board, Vertex origin);

  Walkers walkers_;
  std::vector<Options> defaults_;
  std::vector<Options> ordered_;  ///< Those of each unit's last `go`.
  NearestCells nearest_;
  SearchQueue searches_;
  RightOfWay rightOfWay_;
  std::deque<std::pair<int, std::vector<int>>> unmatched_;  ///< Squads, with their units.
};

}  // namespace pincer::live
