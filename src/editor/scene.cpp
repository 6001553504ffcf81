#include "editor/scene.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "check/movement.hpp"
#include "scenario/limits.hpp"

namespace pincer::editor {
namespace {

constexpr int kShortestAxis = 8;

/// The last tick that a window names.
std::int64_t lastTickNamed(const Scenario& scenario) {
  Rational latest;
  const auto note = [&](const Range& window) { latest = std::max(latest, window.max.value_or(window.min)); };
  for (const Rule& rule : scenario.rules) note(rule.time);
  for (const Door& door : scenario.doors) std::ranges::for_each(door.closed, note);
  return latest.ceilTimes(scenario.rate);
}

int axisEndFor(const Scenario& scenario, int lastStep) {
  if (scenario.lastTick) return *scenario.lastTick;
  const std::int64_t time = std::max<std::int64_t>(lastTickNamed(scenario), lastStep) / scenario.rate;
  // In coarse steps, so that small edits leave the axis alone.
  const std::int64_t end = std::max<std::int64_t>(kShortestAxis, (time + time / 8) / 4 * 4 + 4);
  return static_cast<int>(std::min<std::int64_t>(end * scenario.rate, limits::kLastTick));
}

}  // namespace

Walk::Walk(Path path) : cells(std::move(path)), turns{0} {
  Cell heading;
  for (int tick = 1; tick < std::ssize(cells); ++tick) {
    const Cell step = cells[tick] - cells[tick - 1];
    if (step == Cell{}) continue;
    if (std::exchange(heading, step) == step) turns.pop_back();
    turns.push_back(tick);
  }
}

Scene::Scene(std::shared_ptr<const Scenario> scenario, std::optional<Plan> plan, bool closest)
    : scenario_(std::move(scenario)) {
  const Scenario& source = *scenario_;
  if (plan) report_ = checkPlan(source, *plan);
  judged_ = report_.valid || (plan && closest && report_.faults.empty());
  int lastStep = 0;
  for (const Unit& unit : source.units) {
    walks_.emplace_back(judged_ ? std::move(plan->paths[walks_.size()])
                        : unit.scripted
                            ? check::scriptedPath(source, unit, source.lastTick.value_or(limits::kLastTick))
                            : Path{unit.start});
    lastStep = std::max(lastStep, walks_.back().turns.back());
  }
  axisEnd_ = axisEndFor(source, judged_ ? plan->lastTick : lastStep);
  lastTick_ = judged_ ? plan->lastTick : axisEnd_;
  if (!judged_) return;
  for (const int tick : plan->moments) moments_.push_back({tick, tick});
  for (const Rule& rule : source.rules) {
    if (!rule.moment) continue;
    TickRange& stretch = moments_[*rule.moment];
    stretch.last =
        std::max(stretch.last, stretch.first + static_cast<int>(rule.duration.ceilTimes(source.rate)));
  }
}

Scene::Scene(std::shared_ptr<const Scenario> scenario, const Scene& before)
    : Scene(std::move(scenario), std::nullopt) {
  const Scenario& earlier = before.scenario();
  if (earlier.rate != scenario_->rate || earlier.lastTick != scenario_->lastTick) return;
  lastTick_ = before.lastTick_;
  axisEnd_ = before.axisEnd_;
  if (earlier.moments.size() == scenario_->moments.size()) moments_ = before.moments_;
  if (earlier.map.width > scenario_->map.width || earlier.map.height > scenario_->map.height) return;
  std::map<Cell, const Walk*> byStart;
  for (const Walk& walk : before.walks_) byStart[walk.cells[0]] = &walk;
  for (std::size_t unit = 0; unit < walks_.size(); ++unit) {
    const auto same = byStart.find(scenario_->units[unit].start);
    if (same != byStart.end() && !scenario_->units[unit].scripted) walks_[unit] = *same->second;
  }
}

std::optional<TickRange> Scene::moment(int index) const {
  return moments_.empty() ? std::nullopt : std::optional(moments_[index]);
}

int Scene::originOf(const Rule& rule) const {
  return rule.after ? moment(*rule.after).value_or(TickRange{}).last : 0;
}

Vec Scene::positionOf(int unit, const Playback& playback) const {
  const std::int64_t speed = scenario_->units[unit].speed;
  const std::int64_t rate = scenario_->rate;
  const Walk& way = walks_[unit];
  if (speed == 0) return centreOf(way.cells[0]);
  const auto tickOfBeat = [&](std::int64_t beat) {
    return static_cast<int>((beat * rate + speed - 1) / speed);
  };
  const std::int64_t beat = playback.tick() * speed / rate;
  const int previous = tickOfBeat(beat);
  const int next = tickOfBeat(beat + 1);
  const double part = (playback.position() - previous) / (next - previous);
  return between(centreOf(way.at(playback.tick())), centreOf(way.at(next)),
                 static_cast<float>(part) * playback.glide());
}

}  // namespace pincer::editor
