#include "live/groups/flood.hpp"

namespace pincer::live {

void Flood::begin(const Board& board, Spot origin) {
  steps_.resize(board.terrain().spots(), kUnreached);
  for (const Spot spot : reached_) steps_[spot] = kUnreached;
  for (const Spot spot : barriers_) steps_[spot] = kUnreached;
  reached_.assign(1, origin);
  barriers_.clear();
  steps_[origin] = 0;
  expanded_ = 0;
}

void Flood::expandNext(const Board& board) {
  const Spot spot = reached_[expanded_++];
  board.terrain().forExits(spot, [&](Spot next, int) {
    if (steps_[next] != kUnreached) return;
    steps_[next] = steps_[spot] + 1;
    (board.terrain().toll(next, board.tolls()) == search::kShut ? barriers_ : reached_).push_back(next);
  });
}

Spot Flood::nth(const Board& board, int index) {
  while (index >= std::ssize(reached_)) {
    if (expanded_ < std::ssize(reached_)) {
      expandNext(board);
      continue;
    }
    if (barriers_.empty()) return kNowhere;
    reached_.insert(reached_.end(), barriers_.begin(), barriers_.end());
    barriers_.clear();
  }
  return reached_[index];
}

int Flood::stepsTo(const Board& board, Spot spot, int most) {
  while (steps_[spot] == kUnreached && expanded_ < std::ssize(reached_) &&
         steps_[reached_[expanded_]] < most) {
    expandNext(board);
  }
  return steps_[spot] <= most ? steps_[spot] : kUnreached;
}

}  // namespace pincer::live
