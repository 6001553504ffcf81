#include "live/groups/nearest_cells.hpp"

namespace pincer::live {

void NearestCells::begin(const Board& board, Vertex origin) {
  steps_.begin(board.graph().vertices());
  reached_.assign(1, origin);
  barriers_.clear();
  steps_.set(origin, 0);
  expanded_ = 0;
  ++searches_;
}

void NearestCells::expandNext(const Board& board) {
  const Vertex vertex = reached_[expanded_++];
  board.graph().forExits(vertex, [&](Vertex next, int) {
    if (steps_.reached(next)) return;
    steps_.set(next, steps(vertex) + 1);
    (board.graph().toll(next, board.tolls()) == kShut ? barriers_ : reached_).push_back(next);
  });
}

Vertex NearestCells::nthOpen(const Board& board, int index) {
  while (index >= std::ssize(reached_) && expanded_ < std::ssize(reached_)) expandNext(board);
  return index < std::ssize(reached_) ? reached_[index] : kNowhere;
}

Vertex NearestCells::nth(const Board& board, int index) {
  while (nthOpen(board, index) == kNowhere) {
    if (barriers_.empty()) return kNowhere;
    reached_.insert(reached_.end(), barriers_.begin(), barriers_.end());
    barriers_.clear();
  }
  return reached_[index];
}

int NearestCells::stepsTo(const Board& board, Vertex vertex, int most) {
  while (!steps_.reached(vertex) && expanded_ < std::ssize(reached_) && steps(reached_[expanded_]) < most) {
    expandNext(board);
  }
  return steps_.reached(vertex) && steps(vertex) <= most ? steps(vertex) : kUnreached;
}

}  // namespace pincer::live
