#pragma once

#include "live/pursuit/chaser.hpp"
#include "live/pursuit/cordon.hpp"
#include "live/pursuit/habit.hpp"

namespace pincer::live::chase {

/// Our own hunter. It follows the cordon's plans for as long as they gain on the prey, and otherwise presses
/// straight after it for a while, so that it keeps the promise of a plain chase: if it is faster, it
/// captures.
class Cutoff {
 public:
  void see(const View& view);
  bool think(const View& view, Meter& meter);
  [[nodiscard]] Spot next(const View& view) const { return pressing_ ? chaser_.next(view) : route_.next(); }
  void stepped(const View& view);

  [[nodiscard]] bool pending(const Board& board) const;
  void describe(const Board& board, int unit, Overlay& overlay) const;
  [[nodiscard]] std::int64_t bytes() const;

 private:
  [[nodiscard]] bool wantsPlan(const View& view) const;
  bool scheme(const View& view, Meter& meter);
  void adopt(const View& view, Cordon::Plan plan);
  void announce(const View& view, Cordon::Tactic tactic, Spot aim);
  void press(const View& view, int until);
  [[nodiscard]] bool pressedEnough(const View& view) const;

  Habit habit_;
  Cordon cordon_;
  bool planning_ = false;
  std::vector<Spot> seen_;  ///< The prey and its hunters, when the plan was begun.
  int changes_ = -1;
  int began_ = 0;  ///< The tick at which the plan, or the pressing, was.
  Trail walked_;   ///< Since then.
  Trail route_;
  std::optional<Cordon::Tactic> tactic_;
  Spot aim_ = kNowhere;
  bool holds_ = false;  ///< It guards the refuge, and could gain nothing by leaving.

  int nearest_ = kNever;   ///< The least distance so far.
  int tightest_ = kNever;  ///< The least time that the prey has had left.
  int gained_ = 0;         ///< The tick at which either last fell.

  Chaser chaser_;
  bool pressing_ = false;
  int pressUntil_ = 0;  ///< A distance.
};

}  // namespace pincer::live::chase
