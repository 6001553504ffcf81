#include "live/pursuit/hunt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "grid/movement_class.hpp"

namespace pincer::test {

live::HunterEffort Hunt::effort(std::string_view name) const {
  for (const live::HunterEffort& effort : run().world().pursuit().efforts()) {
    if (effort.unit == unit(name)) return effort;
  }
  throw std::invalid_argument(fmt::format("{} has not hunted", name));
}

std::string Hunt::steering(std::string_view name, int lastTick) const {
  std::string orders;
  for (int tick = 1; tick <= lastTick; ++tick) {
    const auto heading = std::ranges::find(kSteps, path(name)[tick] - path(name)[tick - 1]) - kSteps.begin();
    const std::string deed =
        heading == std::ssize(kSteps) ? "stop" : fmt::format("steer {}", kHeadingNames.at(heading));
    orders += fmt::format("{}: {} at {}/{}\n", name, deed, tick, run().scenario().rate);
  }
  return orders;
}

}  // namespace pincer::test
