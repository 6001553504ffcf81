// What every hunter and prey is handed when it is asked to think.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "live/turn.hpp"

namespace pincer::live::chase {

/// A unit's share of the budget, in eighths of an expansion of A*, and a count of what it went on.
struct Meter {
  static constexpr int kExpansion = 8;
  static constexpr int kWeighedCell = 6;
  static constexpr int kSpreadCell = 2;
  static constexpr int kEvaluation = 1;

  std::int64_t left = 0;
  std::int64_t expansions = 0;
  std::int64_t evaluations = 0;

  [[nodiscard]] bool spent() const { return left <= 0; }
  void expand(int price) {
    left -= price;
    ++expansions;
  }
};

/// The cells on which prey has escaped. It has none by default.
class Refuge {
 public:
  Refuge() = default;
  explicit Refuge(const Region& region) : spans_(region.spans) {}

  [[nodiscard]] bool exists() const { return !spans_.empty(); }
  [[nodiscard]] bool single() const { return spans_.size() == 1 && spans_[0].first == spans_[0].last; }
  [[nodiscard]] bool contains(Cell cell) const { return covers(spans_, cell); }
  /// In a straight line, and no wall unless all are. It exists.
  [[nodiscard]] Cell nearest(const Graph& graph, Cell from) const;

 private:
  std::vector<Span> spans_;
};

struct Situation {
  const Turn& turn;
  const Board& board;
  const Graph& graph;
  int unit = kNobody;
  int line = 0;
  int prey = kNobody;            ///< The unit itself, if it flees.
  std::span<const int> hunters;  ///< Of that prey.
  const Refuge& refuge;
  int stride = 0;  ///< The unit's last step, as a difference of vertices. 0 before its first.

  /// Where a unit is, with the steps that have been taken in this tick.
  [[nodiscard]] Vertex vertexOf(int other) const { return turn.traffic.vertices()[other]; }
  [[nodiscard]] Vertex here() const { return vertexOf(unit); }
  [[nodiscard]] Vertex target() const { return vertexOf(prey); }
  [[nodiscard]] bool faster() const { return board.speed(unit) > board.speed(prey); }
  [[nodiscard]] int stepsApart(Vertex a, Vertex b) const {
    return graph.stepsApart(graph.cellOf(a), graph.cellOf(b));
  }
  /// In the phrase, {other} is the prey.
  void tell(Event::Kind kind, std::string_view phrase, Vertex vertex = kNowhere, int number = 0) const;
  /// Likewise for an event that names a door or another unit.
  void tell(Event event) const;
};

/// It rises whenever a way opens or closes.
inline int changesOf(const Board& board) {
  return board.closings() + board.openings() + board.swings();
}

inline bool anyDoorMayChange(const Board& board) {
  for (int door = 0; door < std::ssize(board.tolls()); ++door) {
    if (board.mayChange(door)) return true;
  }
  return false;
}

/// Whether a search may enter a neighbour. A parked unit bars it, except on `through`.
inline bool passable(const Board& board, Vertex vertex, Vertex through) {
  return board.graph().toll(vertex, board.tolls()) == 0 || (vertex == through && board.open(vertex));
}

inline bool catches(const Board& board, Vertex hunter, Vertex prey) {
  return board.graph().adjacent(hunter, prey) && board.open(prey);
}

template <typename Container>
std::int64_t bytesOf(const Container& container) {
  return std::ssize(container) * std::int64_t{sizeof(typename Container::value_type)};
}

}  // namespace pincer::live::chase
