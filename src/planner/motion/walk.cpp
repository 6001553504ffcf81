#include "planner/motion/walk.hpp"

#include <ranges>

#include "planner/tactical/conflicts.hpp"

namespace pincer::motion {

Walk walkOf(const Path& path, BeatClock clock) {
  const int rest = tactical::lastStepOf(path);
  Walk walk;
  walk.reserve((rest == 0 ? 0 : clock.beatsBy(rest)) + 1);
  walk.push_back({path[0]});
  for (int tick = 1; tick <= rest; ++tick) {
    if (path[tick] == path[tick - 1]) continue;
    walk.push_back({path[tick], clock.beatsBy(tick), headingTo(path[tick] - path[tick - 1])});
  }
  return walk;
}

Route routeOf(const Walk& walk) {
  Route route(walk.size());
  std::ranges::transform(walk, route.begin(), &Step::cell);
  return route;
}

int turnsIn(const Route& route) {
  int turns = 0;
  for (std::size_t index = 2; index < route.size(); ++index) {
    turns += route[index] - route[index - 1] != route[index - 1] - route[index - 2] ? 1 : 0;
  }
  return turns;
}

void drawOn(Path& path, std::span<const Step> walk, BeatClock clock) {
  auto next = path.end();
  for (const Step& step : std::views::reverse(walk)) {
    const auto first = path.begin() + std::min<std::ptrdiff_t>(tickOf(step, clock), std::ssize(path));
    std::fill(first, next, step.cell);
    next = first;
  }
}

int indexAt(const Walk& walk, int beat) {
  return static_cast<int>(std::ranges::upper_bound(walk, beat, {}, &Step::beat) - walk.begin()) - 1;
}

std::array<Run, 2> runsAcross(Cell offset, int directions) {
  const int across = std::abs(offset.x);
  const int down = std::abs(offset.y);
  const Cell sign = stepAlong(offset);
  const int longer = headingTo(across >= down ? Cell{sign.x, 0} : Cell{0, sign.y});
  const int shorter = headingTo(across >= down ? Cell{0, sign.y} : Cell{sign.x, 0});
  const int most = std::max(across, down);
  const int least = std::min(across, down);
  if (directions == kStraightSteps || least == 0) return {{{longer, most}, {shorter, least}}};
  return {{{headingTo(sign), least}, {most == least ? kStay : longer, most - least}}};
}

}  // namespace pincer::motion
