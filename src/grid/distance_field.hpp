#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "grid/wavefront.hpp"

namespace pincer {

/// The beats from every vertex to one goal, found outward a slice at a time. Any number of units can walk
/// down it, which makes it a flow field.
class DistanceField {
 public:
  static constexpr int kUnreached = std::numeric_limits<int>::max();
  /// Values from here up belong to vertices that are cut off from the goal.
  static constexpr int kCutOff = 1 << 30;

  /// Where those that are cut off go in place of the goal, and the barrier that is to blame, if any.
  struct StandIn {
    Vertex vertex = kNowhere;
    Vertex barrier = kNowhere;
  };

  DistanceField(const Graph& graph, Vertex goal, std::vector<int> tolls);

  /// Goes on while there is `work` left, of which four vertices take 1. Returns whether there are more.
  bool advance(const Graph& graph, int& work);
  /// Once it is over: lets it go on from an unreached vertex.
  void reseed(StandIn standIn);

  /// Final once it is reached.
  [[nodiscard]] int at(Vertex vertex) const {
    return front_.table().reached(vertex) ? front_.table().at(vertex) : kUnreached;
  }
  [[nodiscard]] Vertex goal() const { return goal_; }
  [[nodiscard]] Tolls tolls() const { return tolls_; }
  [[nodiscard]] std::span<const StandIn> standIns() const { return standIns_; }
  [[nodiscard]] std::int64_t bytes() const { return front_.table().bytes(); }

 private:
  Vertex goal_;
  std::vector<int> tolls_;
  std::vector<StandIn> standIns_;
  Wavefront<> front_;
};

}  // namespace pincer
