// After TrailMax (Moldenhauer and Sturtevant, 2009): of all trails that the prey can walk before any hunter
// can touch them, take the one at whose end it is caught last.
#pragma once

#include <tuple>

#include "live/pursuit/flight.hpp"

namespace pincer::live::chase {

class TrailMax {
 public:
  static void see(const Situation&) {}
  bool think(const Situation& situation, Meter& meter);
  [[nodiscard]] Vertex next(const Situation& situation) const;
  void stepped(const Situation& situation);

  [[nodiscard]] bool pending(const Board& board) const {
    return searching_ || (wary_ && anyDoorMayChange(board));
  }
  void describe(const Board& board, int unit, Overlay& overlay) const;
  [[nodiscard]] std::int64_t bytes() const;

 private:
  [[nodiscard]] bool wantsSearch(const Situation& situation) const;
  void begin(const Situation& situation);
  [[nodiscard]] std::tuple<bool, bool, int> swerveTo(const Situation& situation, Vertex vertex) const;
  void keepHeading(const Situation& situation);
  bool search(const Situation& situation, Meter& meter);
  void adopt(const Situation& situation, std::int64_t expansions);

  ArrivalTimes own_;
  Threat threat_;
  bool searching_ = false;
  std::int64_t expandedBefore_ = 0;
  Vertex taken_ = kNowhere;  ///< From its own search, and waiting for the hunters'.
  Vertex best_ = kNowhere;
  int latest_ = 0;
  Cell heading_;  ///< When the search began.
  bool escapes_ = false;
  bool wary_ = false;         ///< It has a hunter or a refuge, so a door may change its mind.
  std::vector<Vertex> seen_;  ///< The hunters, when the search began.
  int changes_ = -1;
  Trail walked_;  ///< Since then.
  Trail route_;
  int stepsToReview_ = 0;
};

}  // namespace pincer::live::chase
