// Finds the way that a person would take: short, with few and gentle turns, and clear of walls. It is A* over
// cells and headings within a box, and knows nothing of time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/motion/obligations.hpp"
#include "planner/motion/taste.hpp"
#include "search/open_list.hpp"

namespace pincer::motion {

class RouteSearch {
 public:
  struct Query {
    Cell from;
    Cell to;
    int heading = kStay;  ///< In which it comes to `from`.
    int onward = kStay;   ///< In which it leaves `to`.
    Box box;
    TickRange ticks;  ///< About when it walks.
    /// A way that is known to work. Doors that shut are used only if they lie on it.
    std::span<const Cell> known;
    int bound = kNever;  ///< Only a cheaper route will do.
  };

  RouteSearch(const Obligations& obligations, Taste taste) : obligations_(obligations), taste_(taste) {}

  /// It gives up once the budget has spent `until`.
  std::optional<Route> find(const Query& query, std::int64_t until);

 private:
  struct Entry {
    int estimate = 0;
    int cost = 0;
    int state = 0;

    bool operator<(const Entry& other) const {
      return std::tie(estimate, other.cost, state) < std::tie(other.estimate, cost, other.state);
    }
  };

  [[nodiscard]] int estimate(const Query& query, Cell cell, int heading) const;
  int tollOf(const Query& query, Cell cell, int place);

  const Obligations& obligations_;
  Taste taste_;
  search::OpenList<Entry> open_;
  std::vector<int> tolls_;             ///< By cell of the box; 0 until it is known.
  std::vector<int> costs_;             ///< By cell and heading.
  std::vector<std::uint8_t> parents_;  ///< The heading before.
};

}  // namespace pincer::motion
