#include "live/pursuit/trail.hpp"

#include <algorithm>

namespace pincer::live::chase {

Trail::Trail(Spot start, std::span<const Spot> steps) : spots_(steps.begin(), steps.end()) {
  spots_.push_front(start);
}

int Trail::find(Spot spot) const {
  const auto found = std::ranges::find(spots_, spot);
  return found == spots_.end() ? -1 : static_cast<int>(found - spots_.begin());
}

int Trail::beatsFrom(const Terrain& terrain, int index) const {
  int beats = 0;
  for (++index; index < size(); ++index) beats += terrain.ground(spots_[index]);
  return beats;
}

int Trail::firstObstacle(const Board& board) const {
  for (int index = 1; index < size(); ++index) {
    if (!board.terrain().adjacent(spots_[index - 1], spots_[index]) ||
        !passable(board, spots_[index], back())) {
      return index;
    }
  }
  return 0;
}

void Trail::extend(Spot spot) {
  const int index = find(spot);
  if (index < 0) return append(spot);
  spots_.resize(index + 1);
}

void Trail::rejoin(const Trail& walked) {
  for (int index = 1; index < walked.size(); ++index) advance(walked[index]);
}

void Trail::advance(Spot spot) {
  const int index = find(spot);
  if (index < 0) return spots_.push_front(spot);
  dropFirst(index);
}

void Trail::draw(const Terrain& terrain, Overlay::Line::Kind kind, int unit, Overlay& overlay) const {
  if (size() < 2) return;
  overlay.lines.push_back({kind, unit});
  for (const Spot spot : spots_) overlay.lines.back().cells.push_back(terrain.cellOf(spot));
}

}  // namespace pincer::live::chase
