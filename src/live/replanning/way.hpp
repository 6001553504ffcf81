#pragma once

#include <span>
#include <vector>

#include "live/board.hpp"

namespace pincer::live {

/// Floor on which nothing can hold a unit up but other walkers.
inline bool plain(const Graph& graph, Vertex vertex) {
  return graph.unobstructed(vertex) && graph.beatsOn(vertex) == 1;
}

/// The steps from where a unit stands to a fixed end. It keeps that end however the unit is pushed about.
class Way {
 public:
  Way() = default;
  explicit Way(std::span<const Vertex> steps) : steps_(steps.rbegin(), steps.rend()) {}

  [[nodiscard]] bool empty() const { return steps_.empty(); }
  [[nodiscard]] int size() const { return static_cast<int>(steps_.size()); }
  /// 0 is the next step.
  [[nodiscard]] Vertex operator[](int step) const { return steps_[steps_.size() - 1 - step]; }
  [[nodiscard]] Vertex next() const { return empty() ? kNowhere : steps_.back(); }
  [[nodiscard]] Vertex end(Vertex here) const { return empty() ? here : steps_.front(); }
  [[nodiscard]] std::vector<Vertex> steps() const { return {steps_.rbegin(), steps_.rend()}; }
  /// Whether one of the first `steps` is onto the vertex.
  [[nodiscard]] bool passes(Vertex vertex, int steps) const;

  /// Whether a step onto this neighbour brings the end as much nearer as next() does.
  [[nodiscard]] bool gainsBy(const Graph& graph, Vertex vertex) const;
  /// After any step. One that leaves the way rejoins it further on, or else is walked back.
  void follow(const Graph& graph, Vertex from, Vertex to);
  /// Begins with these steps instead. It gainsBy() the last of them.
  void detour(const Graph& graph, std::span<const Vertex> steps);
  void skipNext() { steps_.pop_back(); }
  void keepFirst(int steps);
  /// Adds steps from the end on, and cuts out the loop if they come back to the way or to `here`.
  void extend(Vertex here, std::span<const Vertex> steps);

 private:
  std::vector<Vertex> steps_;  ///< The last first.
};

}  // namespace pincer::live
