#pragma once

#include <memory>
#include <vector>

#include "scenario/scenario.hpp"

namespace pincer::editor {

/// The map and the doors at any tick of a live run, quickly enough to ask in every frame.
class ChangingGround {
 public:
  explicit ChangingGround(std::shared_ptr<const Scenario> scenario);

  /// It is good until the next call.
  [[nodiscard]] const Map& mapAt(int tick) const;
  /// The same for all ticks that have the same map.
  [[nodiscard]] int editionAt(int tick) const;
  /// An order overrides both its windows and the moment that it waits for.
  [[nodiscard]] bool shut(int door, int tick, bool awaitsCue) const;

 private:
  struct Swing {
    int tick = 0;
    bool shut = false;
  };

  std::shared_ptr<const Scenario> scenario_;
  std::vector<int> paintings_;              ///< The ticks of `wall` and `floor` orders.
  std::vector<std::vector<Swing>> swings_;  ///< The orders for each door, in time.
  mutable int edition_ = 0;
  mutable Map map_;
};

}  // namespace pincer::editor
