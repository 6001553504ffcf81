#include "live/traffic.hpp"

#include <utility>

namespace pincer::live {

Traffic::Traffic(const Board& board) : board_(&board), table_(board.graph().vertices(), board.units()) {}

void Traffic::begin(const Board& board, Yielding yielding) {
  board_ = &board;
  yielding_ = std::move(yielding);
  table_.clear();
  for (int unit = 0; unit < board.units(); ++unit) table_.place(unit, board.vertex(unit));
  intentions_.assign(board.units(), kNowhere);
  pushers_.assign(board.units(), kNobody);
}

void Traffic::reserve(Vertex vertex, int unit) {
  if (holder(vertex) == kNobody) table_.block(vertex, unit);
}

void Traffic::rank(int unit, const Choices& choices, search::RankedSteps& steps) const {
  for (int index = 0; index < choices.count; ++index) {
    const int direction = board_->graph().directionTo(board_->vertex(unit), choices.vertices[index]);
    if (direction != kStay) steps.add(index << search::RankedSteps::kDirectionBits | direction);
  }
}

bool Traffic::admits(int unit, Vertex vertex) const {
  if (!board_->mayEnter(unit, vertex)) return false;
  const int other = table_.occupant(vertex);
  return other == kNobody || settled(other) ||
         (board_->ready(other) && (board_->role(other) == Role::Walker || intentions_[other] != kNowhere));
}

bool Traffic::step(int unit, const Choices& choices) {
  if (!board_->ready(unit) || settled(unit)) return false;
  const auto choicesOf = [&](int mover, int pusher) {
    if (pusher == kNobody) return choices;
    return intentions_[mover] != kNowhere ? Choices{{intentions_[mover]}, 1} : yielding_(mover, pusher, unit);
  };
  const std::span<const search::Pibt::Link> chain = pibt_.push(
      board_->graph(), table_, unit,
      [&](int mover, int pusher, search::RankedSteps& steps) {
        rank(mover, choicesOf(mover, pusher), steps);
      },
      [&](int mover, Vertex vertex) { return admits(mover, vertex); });
  if (chain.empty()) return false;
  for (const search::Pibt::Link& pushed : chain.subspan(1)) pushers_[pushed.unit] = unit;
  return true;
}

}  // namespace pincer::live
