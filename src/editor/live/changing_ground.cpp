#include "editor/live/changing_ground.hpp"

#include <algorithm>
#include <utility>

#include "scenario/changing_map.hpp"
#include "scenario/movement.hpp"

namespace pincer::editor {

ChangingGround::ChangingGround(std::shared_ptr<const Scenario> scenario)
    : scenario_(std::move(scenario)), swings_(scenario_->doors.size()), map_(scenario_->map) {
  for (const int index : ordersInTime(*scenario_)) {
    const Order& order = scenario_->orders[index];
    const auto tick = static_cast<int>(order.tick(scenario_->rate));
    if (order.deed >= Deed::Wall) {
      paintings_.push_back(tick);
    } else if (order.changesMap()) {
      swings_[doorOf(*scenario_, order)].push_back({tick, order.deed == Deed::Close});
    }
  }
}

int ChangingGround::editionAt(int tick) const {
  return static_cast<int>(std::ranges::upper_bound(paintings_, tick) - paintings_.begin());
}

const Map& ChangingGround::mapAt(int tick) const {
  if (std::exchange(edition_, editionAt(tick)) != editionAt(tick)) map_ = pincer::mapAt(*scenario_, tick);
  return map_;
}

bool ChangingGround::shut(int door, int tick, bool awaitsCue) const {
  const auto later = std::ranges::upper_bound(swings_[door], tick, {}, &Swing::tick);
  return later == swings_[door].begin() ? awaitsCue || closedAt(scenario_->doors[door], tick, scenario_->rate)
                                        : std::prev(later)->shut;
}

}  // namespace pincer::editor
