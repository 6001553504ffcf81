#include "live/traffic.hpp"

#include <utility>

namespace pincer::live {

Traffic::Traffic(const Board& board) : board_(&board), claims_(board.terrain().spots(), kNobody) {}

void Traffic::begin(const Board& board, Yielding yielding) {
  board_ = &board;
  yielding_ = std::move(yielding);
  for (const Spot spot : claimed_) claims_[spot] = kNobody;
  claimed_.clear();
  spots_.resize(board.units());
  for (int unit = 0; unit < board.units(); ++unit) spots_[unit] = board.spot(unit);
  intentions_.assign(board.units(), kNowhere);
  pushers_.assign(board.units(), kNobody);
  settled_.assign(board.units(), 0);
}

void Traffic::reserve(Spot spot, int unit) {
  if (claims_[spot] != kNobody || board_->occupant(spot) != kNobody) return;
  claims_[spot] = static_cast<std::int16_t>(unit);
  claimed_.push_back(spot);
}

void Traffic::claim(int unit, Spot spot) {
  spots_[unit] = spot;
  settled_[unit] = 1;
  claims_[spot] = static_cast<std::int16_t>(unit);
  claimed_.push_back(spot);
}

bool Traffic::goes(Spot from, Spot to) const {
  const int unit = board_->occupant(from);
  return unit != kNobody && spots_[unit] == to;
}

bool Traffic::available(int unit, Spot spot) const {
  const Spot here = board_->spot(unit);
  const Terrain& terrain = board_->terrain();
  if (claims_[spot] != kNobody || goes(spot, here) || !terrain.adjacent(here, spot)) return false;
  if (terrain.directions() > kStraightSteps) {
    const int across = terrain.cellOf(spot).x - terrain.cellOf(here).x;
    const bool diagonal = across != 0 && here + across != spot;
    if (diagonal && (goes(here + across, spot - across) || goes(spot - across, here + across))) return false;
  }
  if (!board_->mayEnter(unit, spot)) return false;
  const int other = board_->occupant(spot);
  return other == kNobody || settled(other) ||
         (board_->ready(other) && (board_->role(other) == Role::Walker || intentions_[other] != kNowhere));
}

bool Traffic::step(int unit, const Choices& choices) {
  if (!board_->ready(unit) || settled(unit)) return false;
  chain_.assign(1, {unit, choices});
  while (!chain_.empty()) {
    Attempt& attempt = chain_.back();
    const int mover = attempt.unit;
    if (attempt.tried == attempt.choices.count) {
      chain_.pop_back();
      if (mover != unit) claim(mover, board_->spot(mover));
      continue;
    }
    const Spot spot = attempt.choices.spots[attempt.tried++];
    spots_[mover] = board_->spot(mover);
    if (!available(mover, spot)) continue;
    claim(mover, spot);
    const int other = board_->occupant(spot);
    if (other == kNobody || settled(other)) {
      for (const Attempt& pushed : std::span(chain_).subspan(1)) pushers_[pushed.unit] = unit;
      return true;
    }
    chain_.push_back({other, intentions_[other] != kNowhere ? Choices{{intentions_[other]}, 1}
                                                            : yielding_(other, mover, unit)});
  }
  spots_[unit] = board_->spot(unit);
  settled_[unit] = 0;
  return false;
}

}  // namespace pincer::live
