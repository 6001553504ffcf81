#pragma once

#include "live/pursuit/chaser.hpp"
#include "live/pursuit/cordon.hpp"
#include "live/pursuit/predictor.hpp"

namespace pincer::live::chase {

/// Our own hunter. It follows the cordon's plans for as long as they gain on the prey, and otherwise presses
/// straight after it for a while, so that it keeps the promise of a plain chase: if it is faster, it
/// captures.
class Cutoff {
 public:
  void see(const Situation& situation);
  bool think(const Situation& situation, Meter& meter);
  [[nodiscard]] Vertex next(const Situation& situation) const {
    return pressing_ ? chaser_.next(situation) : route_.next();
  }
  void stepped(const Situation& situation);

  [[nodiscard]] bool pending(const Board& board) const;
  void describe(const Board& board, int unit, Overlay& overlay) const;
  [[nodiscard]] std::int64_t bytes() const;

 private:
  [[nodiscard]] bool wantsPlan(const Situation& situation) const;
  bool scheme(const Situation& situation, Meter& meter);
  void adopt(const Situation& situation, Cordon::Plan plan);
  void announce(const Situation& situation, Cordon::Tactic tactic, Vertex aim);
  void press(const Situation& situation, int until);
  [[nodiscard]] bool pressedEnough(const Situation& situation) const;

  Predictor predictor_;
  Cordon cordon_;
  bool planning_ = false;
  std::vector<Vertex> seen_;  ///< The prey and its hunters, when the plan was begun.
  int changes_ = -1;
  int began_ = 0;  ///< The tick at which the plan, or the pressing, was.
  Trail walked_;   ///< Since then.
  Trail route_;
  std::optional<Cordon::Tactic> tactic_;
  Vertex aim_ = kNowhere;
  bool holds_ = false;  ///< It guards the refuge, and could gain nothing by leaving.

  int nearest_ = kNever;   ///< The least distance so far.
  int tightest_ = kNever;  ///< The least time that the prey has had left.
  int gained_ = 0;         ///< The tick at which either last fell.

  Chaser chaser_;
  bool pressing_ = false;
  int pressUntil_ = 0;  ///< A distance.
};

}  // namespace pincer::live::chase
