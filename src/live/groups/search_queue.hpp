#pragma once

#include <deque>
#include <tuple>
#include <vector>

#include "live/groups/walkers.hpp"

namespace pincer::live {

/// Gives the walkers their turns at the one pathfinder.
class SearchQueue {
 public:
  explicit SearchQueue(int units) : queuedAs_(units, -1) {}

  /// Queues the unit if it has asked for a search since the last call.
  void notice(const Board& board, const Walkers& walkers, int unit);
  /// Searches while there is work left, and hands out what it finds.
  void serve(Turn& turn, Walkers& walkers);
  /// Frees the flow fields, unless a search is under way.
  void dropFields(const Walkers& walkers);
  [[nodiscard]] const Pathfinder& pathfinder() const { return pathfinder_; }

 private:
  struct Ticket {
    int unit = kNobody;
    int number = 0;

    [[nodiscard]] bool stands(const Walkers& walkers) const {
      return unit != kNobody && walkers[unit].navigator.ticket() == number;
    }
  };

  Pathfinder pathfinder_;
  std::vector<int> queuedAs_;
  /// By squad, so that they share a field, and then from the front, so that none waits in another's way.
  std::vector<std::tuple<int, int, int>> newcomers_;
  std::deque<Ticket> needed_;
  std::deque<Ticket> hoped_;  ///< Searches for better ways, which come second.
  Ticket searching_;
};

}  // namespace pincer::live
