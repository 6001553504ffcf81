#pragma once

#include "search/search_tree.hpp"

namespace pincer::search {

/// Hears what a search does, as it does it. Costs are in the search's own metric.
class Listener {
 public:
  virtual ~Listener() = default;

  /// The vertex joins the frontier, or has got a cheaper way there. `estimate` is 0 without a heuristic.
  virtual void reached(Vertex vertex, Vertex parent, Cost cost, Cost estimate) = 0;
  /// Comes once for each expansion that the search counts, and before the vertices that it reaches.
  virtual void expanded(Vertex vertex) = 0;
  /// The last expansion's jumps have looked at this many cells.
  virtual void scanned(int /*cells*/) {}
  /// Jump Point Search has found nothing, and A* begins afresh.
  virtual void restarted() {}
  /// A real-time search has raised its estimate for the vertex.
  virtual void learned(Vertex /*vertex*/, Cost /*estimate*/) {}
};

}  // namespace pincer::search
