// The two plain ways to flee.
#pragma once

#include "live/pursuit/chaser.hpp"
#include "live/pursuit/flood.hpp"

namespace pincer::live::chase {

/// The free neighbour that is furthest from the nearest hunter, walls or not, or one that is in the refuge.
/// Nowhere if standing is as good.
Spot greedyStep(const View& view);

class Greedy {
 public:
  static void see(const View&) {}
  bool think(const View& view, Meter&);
  static Spot next(const View& view) { return greedyStep(view); }
  static void stepped(const View&) {}
  [[nodiscard]] bool pending(const Board&) const { return awaitsDoor_; }
  static void describe(const Board&, int, Overlay&) {}
  static std::int64_t bytes() { return 0; }

 private:
  bool awaitsDoor_ = false;  ///< It would step into a door that opens by itself.
};

/// Runs for the nearest cell of the refuge, whatever the hunters do.
class Dash {
 public:
  static void see(const View&) {}
  bool think(const View& view, Meter& meter);
  [[nodiscard]] Spot next(const View& view) const { return chaser_.next(view); }
  void stepped(const View& view) { chaser_.stepped(view); }

  [[nodiscard]] bool pending(const Board& board) const { return flooding_ || chaser_.pending(board); }
  void describe(const Board& board, int unit, Overlay& overlay) const {
    chaser_.describe(board, unit, overlay);
  }
  [[nodiscard]] std::int64_t bytes() const { return flood_.bytes() + chaser_.bytes(); }

 private:
  bool chooseGoal(const View& view, Meter& meter);

  Flood flood_;
  bool flooding_ = false;
  int changes_ = -1;
  Spot goal_ = kNowhere;
  Chaser chaser_;
};

}  // namespace pincer::live::chase
