#include "planner/prioritized/placed.hpp"

#include <utility>

#include "base/budget.hpp"
#include "planner/tactical/conflicts.hpp"

namespace pincer::prioritized {
namespace {

/// Further from the map than any distance on it.
constexpr std::uint16_t kOffTheMap = 0x8000;

}  // namespace

Placed::Placed(int units)
    : paths_(units),
      turns_(units),
      blocks_((units + kLanes - 1) / kLanes),
      table_(blocks_ + 1, {Bits{} + kOffTheMap, Bits{} + kOffTheMap}) {}

void Placed::write(int unit, int tick, Cell cell) {
  Block& block = table_[static_cast<std::size_t>(tick) * blocks_ + unit / kLanes];
  block.x[unit % kLanes] = static_cast<std::uint16_t>(cell.x);
  block.y[unit % kLanes] = static_cast<std::uint16_t>(cell.y);
}

void Placed::place(int unit, Path path) {
  path.resize(tactical::lastStepOf(path) + 1);
  if (std::ssize(path) > ticks_) {
    requireRoom(std::int64_t{2} * kLanes * blocks_ * std::ssize(path));
    table_.resize(path.size() * blocks_);
    for (auto at = static_cast<std::size_t>(ticks_) * blocks_; at < table_.size(); ++at) {
      table_[at] = table_[at - blocks_];
    }
    ticks_ = static_cast<int>(path.size());
  }
  paths_[unit] = std::move(path);
  turns_[unit] = ++turn_;
  for (int tick = 0; tick < ticks_; ++tick) write(unit, tick, at(unit, tick));
}

Path Placed::lift(int unit) {
  for (int tick = 0; tick < ticks_; ++tick) write(unit, tick, {kOffTheMap, kOffTheMap});
  return std::exchange(paths_[unit], {});
}

}  // namespace pincer::prioritized
