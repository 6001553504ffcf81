#pragma once

#include <optional>
#include <vector>

#include "live/board.hpp"
#include "search/flow_field.hpp"
#include "search/path_search.hpp"

namespace pincer::live {

/// Where a group's flow field leads. Within `radius` of it, each unit searches for its own cell.
struct Hub {
  Spot spot = kNowhere;
  int radius = 0;
};

struct RouteRequest {
  search::Query query;
  Hub hub;                 ///< Nowhere for a search of its own.
  bool toBarrier = false;  ///< If it is cut off: up to what is to blame, instead of as near as it gets.
  int edition = 0;         ///< The editionOf() the board when it was asked for. No older field will do.
};

struct Route {
  std::vector<Spot> steps;
  bool whole = true;
  Spot blame = kNowhere;  ///< The first shut door or parked unit. Nowhere if it is whole or walled off.
};

/// Rises whenever walls or parked units change.
inline int editionOf(const Board& board) {
  return board.closings() + board.openings();
}

/// Answers one request at a time, a slice per tick.
class Pathfinder {
 public:
  void begin(const Board& board, RouteRequest request);
  /// Nothing while the work runs out first.
  std::optional<Route> advance(const Board& board, int& work);
  /// The latest that leads to this hub, if it is still kept.
  [[nodiscard]] const search::FlowField* fieldTo(Spot hub) const;
  void dropFields() { fields_.clear(); }
  [[nodiscard]] std::int64_t bytes() const;

 private:
  struct Field {
    search::FlowField beats;
    Spot hub = kNowhere;
    bool toBarrier = false;
    int edition = 0;
    /// Where those that are cut off go instead, and what is to blame.
    std::vector<std::pair<Spot, Spot>> refuges;
  };

  void bringFieldForward(const Board& board, int& work);
  std::optional<Route> descend(const Terrain& terrain, int& work);
  [[nodiscard]] Spot downhill(const Terrain& terrain, Spot spot) const;
  Route conclude(const Terrain& terrain, search::PathSearch::Outcome outcome);

  RouteRequest request_;
  search::PathSearch search_;
  std::vector<Field> fields_;  ///< The latest in use first.
  std::vector<Spot> descent_;  ///< The steps before the search's start.
  bool flooding_ = false;
};

}  // namespace pincer::live
