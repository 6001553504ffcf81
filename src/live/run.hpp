#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "live/world.hpp"

namespace pincer::live {

/// The scene is too large to run. The message says in what.
struct TooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A live run as far as it has got: its trace and events, and a way back to any of its ticks.
class Run {
 public:
  /// Only a run that `rewinds` keeps snapshots; without them, going back starts again from tick 0. Throws
  /// TooLarge.
  explicit Run(std::shared_ptr<const Scenario> scenario, bool rewinds = false);

  /// Goes over to an edited scenario. If only its later orders differ, the ticks before them are kept, or as
  /// many as the last snapshot allows. `sameSetting` promises that nothing but timed orders differs, which
  /// takes long to find out. Throws TooLarge.
  void adopt(std::shared_ptr<const Scenario> scenario, bool sameSetting = false);
  /// One more tick, unless it is at its limit(). Returns whether it was not.
  bool advance();

  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] int tick() const { return world_->board().tick(); }
  /// The horizon, or else as many ticks as a trace may hold.
  [[nodiscard]] int limit() const;
  /// A moment that is not over has the tick -1 here. The world's staging has the ticks that are planned.
  [[nodiscard]] const Plan& trace() const&;
  [[nodiscard]] Plan trace() &&;
  /// Each unit's cells from that tick on. Unlike trace(), it keeps no copy.
  [[nodiscard]] std::vector<Path> pathsFrom(int firstTick) const;
  /// The bearing that a scripted unit faces at each tick. Empty for the others, which face their last step.
  [[nodiscard]] std::span<const std::int16_t> facings(int unit) const { return facings_[unit]; }
  /// In order of time.
  [[nodiscard]] const std::deque<Event>& events() const { return events_; }
  [[nodiscard]] const World& world() const { return *world_; }
  /// The world as it was at a tick that has been reached. It is good until the next call.
  const World& worldAt(int tick);

 private:
  void start();
  void record();
  void addCells(std::vector<Path>& paths, int firstTick) const;
  [[nodiscard]] bool snapshotIsDue() const;
  void keepSnapshot();
  [[nodiscard]] World snapshotBefore(int tick) const;

  std::shared_ptr<const Scenario> scenario_;
  bool rewinds_;
  std::optional<World> world_;
  std::optional<World> replay_;
  std::vector<std::unique_ptr<World>> snapshots_;
  std::unique_ptr<World> spare_;  ///< The snapshot that was dropped last. The next takes over its memory.
  /// By tick, and then by unit. Neither this nor the events ever move, which would hold up a tick.
  std::deque<std::vector<Vertex>> vertices_;
  mutable Plan trace_;  ///< Brought up to date only when it is asked for.
  std::vector<int> scripted_;
  std::vector<std::vector<std::int16_t>> facings_;
  std::deque<Event> events_;
  std::vector<Event> newEvents_;
};

}  // namespace pincer::live
