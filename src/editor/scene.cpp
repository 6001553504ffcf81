#include "editor/scene.hpp"

#include <utility>

namespace pincer::editor {

Scene::Scene(Scenario scenario, std::optional<Plan> plan) : scenario_(std::move(scenario)) {
  if (plan) report_ = checkPlan(scenario_, *plan);
  if (report_.valid) plan_ = std::move(plan);
}

Vec Scene::positionOf(int unit, const Playback& playback) const {
  const std::int64_t speed = scenario_.units[unit].speed;
  if (!plan_ || speed == 0) return centreOf(scenario_.units[unit].start);
  const Path& path = plan_->paths[unit];
  const auto tickOfBeat = [&](std::int64_t beat) { return (beat * scenario_.rate + speed - 1) / speed; };
  const std::int64_t beat = playback.tick() * speed / scenario_.rate;
  const std::int64_t previous = tickOfBeat(beat);
  const std::int64_t next = tickOfBeat(beat + 1);
  if (next > plan_->lastTick) return centreOf(path.back());
  const double part =
      (playback.position() - static_cast<double>(previous)) / static_cast<double>(next - previous);
  return between(centreOf(path[previous]), centreOf(path[next]), static_cast<float>(part) * playback.glide());
}

}  // namespace pincer::editor
