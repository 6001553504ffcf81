#include "editor/windows.hpp"

#include <algorithm>
#include <cmath>

#include "scenario/limits.hpp"

namespace pincer::editor {

TickRange ticksOf(const Range& window, int origin, int rate) {
  constexpr std::int64_t kBeyond = std::int64_t{2} * limits::kLastTick;
  const auto onAxis = [&](std::int64_t ticks) { return static_cast<int>(std::min(origin + ticks, kBeyond)); };
  return {onAxis(window.min.ceilTimes(rate)), onAxis(window.max ? window.max->floorTimes(rate) : kBeyond)};
}

TickRange ticksOf(const Scene& scene, const Rule& rule) {
  TickRange ticks = rule.atEnd ? TickRange{scene.lastTick(), scene.lastTick()}
                               : ticksOf(rule.time, scene.originOf(rule), scene.scenario().rate);
  if (const auto cue = rule.until ? scene.moment(*rule.until) : std::nullopt) {
    ticks.last = std::min(ticks.last, cue->first - 1);
  }
  return ticks;
}

int snapFor(int rate, float pixelsPerTime) {
  constexpr float kLeastPixels = 22;
  for (const int parts : {4, 2}) {
    if (rate % parts == 0 && pixelsPerTime >= kLeastPixels * static_cast<float>(parts)) return rate / parts;
  }
  return rate;
}

Range WindowDrag::movedBy(double ticks) const {
  const TickRange old = ticksOf(window, 0, rate);
  const int end = std::max(limit, 0);
  const auto snapped = [&](int from, int most) {
    return static_cast<int>(
        std::clamp<double>(std::round((std::min(from, end) + ticks) / snap) * snap, 0, std::max(most, 0)));
  };
  Range moved = window;
  if (grip == Grip::End) {
    if (std::min(old.last, end) + ticks > end + snap / 3.0) return {window.min, std::nullopt};
    moved.max = Rational(snapped(old.last, end), rate);
    moved.min = std::min(moved.min, *moved.max);
  } else if (grip == Grip::Start || !window.max) {
    moved.min = Rational(snapped(old.first, end), rate);
    if (moved.max) moved.max = std::max(*moved.max, moved.min);
  } else {
    const int length = std::max(0, old.last - old.first);
    const int first = snapped(old.first, std::max(end - length, old.first));
    moved = {Rational(first, rate), Rational(first + length, rate)};
  }
  return moved;
}

}  // namespace pincer::editor
