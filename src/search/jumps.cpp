#include "search/jumps.hpp"

namespace pincer::search {

bool Jumps::keeps(Spot spot, Cell heading, Cell step) const {
  if (heading == Cell{} || step == heading) return true;
  if (step.x * heading.x < 0 || step.y * heading.y < 0) return false;
  const bool branches = heading.y != 0 && (heading.x != 0 || terrain_.directions() == kStraightSteps);
  if (branches) return true;
  return forced(spot, heading.x + heading.y * row_, heading.x != 0 ? step.y * row_ : step.x);
}

Spot Jumps::scan(Spot spot, int along, int side) {
  for (spot += along; open(spot); spot += along) {
    ++scanned_;
    if (spot == goal_ || forced(spot, along, side) || forced(spot, along, -side)) return spot;
  }
  return kNowhere;
}

Spot Jumps::from(Spot spot, Cell heading, Cell step) {
  if (!keeps(spot, heading, step)) return kNowhere;
  const int down = step.y * row_;
  if (step.y == 0) return scan(spot, step.x, row_);
  if (step.x == 0 && terrain_.directions() > kStraightSteps) return scan(spot, down, 1);
  while (open(spot + down + step.x) && (step.x == 0 || (open(spot + down) && open(spot + step.x)))) {
    spot += down + step.x;
    ++scanned_;
    if (spot == goal_ || scan(spot, step.x == 0 ? 1 : step.x, row_) != kNowhere) return spot;
    if ((step.x == 0 ? scan(spot, -1, row_) : scan(spot, down, 1)) != kNowhere) return spot;
  }
  return kNowhere;
}

}  // namespace pincer::search
