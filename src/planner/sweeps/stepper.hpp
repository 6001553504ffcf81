// One tick of a unit's sweep: from the cells that it can be on at each stage of its story, to those a tick
// later.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "planner/sweeps/history.hpp"
#include "planner/sweeps/sieve.hpp"

namespace pincer::sweeps {

class Stepper {
 public:
  /// The request has at most Progress::kMostGoals goals.
  Stepper(const proofs::Facts& facts, Company& company, const Request& request);

  [[nodiscard]] const proofs::Progress& progress() const { return progress_; }
  /// The horizon, or else the least last tick.
  [[nodiscard]] int lastTick() const { return lastTick_; }
  /// Whether some frames have been dropped, so that running out of them proves nothing.
  [[nodiscard]] bool thinned() const { return thinned_; }
  /// Whether it has no horizon, and all that repeats has long had its chance to open a new way.
  [[nodiscard]] bool stalled(const History& history) const {
    return !facts_.scenario.lastTick &&
           history.lastTick() > std::max<std::int64_t>(quiet_, history.lastNews()) + patience_;
  }

  /// Adds the next tick. Returns false if the unit has no cell then.
  bool extend(History& history);
  /// For a unit that stands still. Frames come and go in the order of the standings that they lead to.
  std::vector<Frame> standStill(std::span<const Frame> frames, int tick) {
    return advance(frames, tick, false);
  }
  /// The frame's cells that keep the rules for the end at that tick, or `onlyLasting` those that no tick
  /// changes.
  BoxedSet endingAt(const Frame& frame, int tick, bool onlyLasting);

 private:
  [[nodiscard]] std::int64_t lastEvent() const;
  /// It steps only when its escorts can too.
  [[nodiscard]] bool hasBeat(int tick) const;
  std::vector<Frame> advance(std::span<const Frame> frames, int tick, bool beat);
  void follow(std::span<const Frame> frames, bool beat);
  void giveWay();
  void arrive(const Frame& step);
  void splitByGoals(Frame step, proofs::Progress::Branch& branch);
  /// Goals in any order double the stages, so beyond a point it goes on only with those that have done most.
  void thinOut(std::vector<Frame>& frames);

  const proofs::Facts& facts_;
  const Layout& layout_;
  const MovementClass& movement_;
  Company& company_;
  const Request& request_;
  int lastTick_;
  std::int64_t quiet_;
  std::int64_t patience_;
  proofs::Progress progress_;
  Sieve sieve_;
  bool thinned_ = false;

  int tick_ = 0;
  WorkSet before_;
  WorkSet spread_;
  WorkSet arrived_;
  std::deque<WorkSet> parts_;
  std::vector<Frame> next_;
};

}  // namespace pincer::sweeps
