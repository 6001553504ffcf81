#pragma once

#include <cstdint>

#include "search/terrain.hpp"

namespace pincer::search {

using Cost = std::int64_t;

/// Hears what a search does, as it does it. Costs are in the search's own metric.
class Listener {
 public:
  virtual ~Listener() = default;

  /// The spot joins the frontier, or has got a cheaper way there. `estimate` is 0 without a heuristic.
  virtual void reached(Spot spot, Spot parent, Cost cost, Cost estimate) = 0;
  /// Comes once for each expansion that the search counts, and before the spots that it reaches.
  virtual void expanded(Spot spot) = 0;
  /// The last expansion's jumps have looked at this many cells.
  virtual void scanned(int /*cells*/) {}
  /// Jump Point Search has found nothing, and A* begins afresh.
  virtual void restarted() {}
  /// A real-time search has raised its estimate for the spot.
  virtual void learned(Spot /*spot*/, Cost /*estimate*/) {}
};

}  // namespace pincer::search
