#include "live/pursuit/trail.hpp"

#include <algorithm>

namespace pincer::live::chase {

Trail::Trail(Vertex start, std::span<const Vertex> steps) : vertices_(steps.begin(), steps.end()) {
  vertices_.push_front(start);
}

int Trail::find(Vertex vertex) const {
  const auto found = std::ranges::find(vertices_, vertex);
  return found == vertices_.end() ? -1 : static_cast<int>(found - vertices_.begin());
}

int Trail::beatsFrom(const Graph& graph, int index) const {
  int beats = 0;
  for (++index; index < size(); ++index) beats += graph.beatsOn(vertices_[index]);
  return beats;
}

int Trail::firstObstacle(const Board& board) const {
  for (int index = 1; index < size(); ++index) {
    if (!board.graph().adjacent(vertices_[index - 1], vertices_[index]) ||
        !passable(board, vertices_[index], back())) {
      return index;
    }
  }
  return 0;
}

void Trail::extend(Vertex vertex) {
  const int index = find(vertex);
  if (index < 0) return append(vertex);
  vertices_.resize(index + 1);
}

void Trail::rejoin(const Trail& walked) {
  for (int index = 1; index < walked.size(); ++index) advance(walked[index]);
}

void Trail::advance(Vertex vertex) {
  const int index = find(vertex);
  if (index < 0) return vertices_.push_front(vertex);
  dropFirst(index);
}

void Trail::keepHeading(const Graph& graph, int stride, const std::function<bool(Vertex)>& safe) {
  int turn = 1;
  while (turn < size() && vertices_[turn] - vertices_[turn - 1] != stride) ++turn;
  if (turn == 1 || turn >= size()) return;
  Vertex from = vertices_[0];
  int extraBeats = 0;
  for (int index = 1; index < turn; ++index) {
    const Vertex shifted = vertices_[index - 1] + stride;
    if (!graph.adjacent(from, shifted) || !graph.unobstructed(shifted) || (safe && !safe(shifted))) return;
    extraBeats += graph.beatsOn(shifted) - graph.beatsOn(vertices_[index]);
    from = shifted;
  }
  if (extraBeats > 0 || !graph.adjacent(from, vertices_[turn])) return;
  for (int index = turn - 1; index > 0; --index) vertices_[index] = vertices_[index - 1] + stride;
}

void Trail::draw(const Graph& graph, Overlay::Line::Kind kind, int unit, Overlay& overlay) const {
  if (size() < 2) return;
  overlay.lines.push_back({kind, unit});
  for (const Vertex vertex : vertices_) overlay.lines.back().cells.push_back(graph.cellOf(vertex));
}

}  // namespace pincer::live::chase
