#include "editor/live/recording.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "scenario/limits.hpp"
#include "scenario/triggers.hpp"

namespace pincer::editor {
namespace {

/// A small scene runs this far ahead, in units of time, so that a short one is whole in the timeline.
constexpr int kLongestLead = 60;
/// In units times ticks. Each input runs the lead again, so a crowd's is short.
constexpr int kCellsAhead = 8'000;

}  // namespace

Recording::Recording(const std::shared_ptr<const Scenario>& scenario)
    : scenario_(scenario), ground_(scenario) {
  overlay_.activities.resize(scenario->units.size());
  timeOrders();
}

void Recording::timeOrders() {
  const bool waits =
      std::ranges::any_of(scenario_->orders, [](const Order& order) { return order.after.has_value(); });
  given_ = waits ? std::make_shared<const Scenario>(asGiven(*scenario_, orderTicks_)) : scenario_;
  ground_ = ChangingGround(given_);
}

std::optional<int> Recording::tickOf(int order) const {
  const Order& source = scenario_->orders[order];
  if (!source.after) return static_cast<int>(source.tick(scenario_->rate));
  return order < std::ssize(orderTicks_) && orderTicks_[order] >= 0 ? std::optional(orderTicks_[order])
                                                                    : std::nullopt;
}

void Recording::adopt(const std::shared_ptr<const Scenario>& scenario) {
  scenario_ = scenario;
  timeOrders();
  current_ = false;
}

bool Recording::fits(const RunNews& news) const {
  return news.paths.size() == scenario_->units.size() && news.firstTick <= known_ + 1;
}

void Recording::distrust() {
  known_ = -1;
  current_ = false;
}

void Recording::take(RunNews news, bool current) {
  ++revision_;
  current_ = current;
  state_ = news.state;
  trouble_ = std::move(news.trouble);
  if (state_ == RunNews::State::Refused) return;
  known_ = news.lastTick;
  if (std::exchange(orderTicks_, news.orders) != news.orders) timeOrders();
  events_.resize(eventsUpTo(news.firstTick - 1).size());
  for (Telling& event : news.events) events_.push_back(std::move(event));
  overlay_ = std::move(news.overlay);
  flow_ = std::move(news.flow);
  overlayTick_ = news.overlayTick;
  watched_ = std::move(news.watched);
}

std::span<const Telling> Recording::eventsUpTo(int tick) const {
  return {events_.begin(), std::ranges::upper_bound(events_, tick, {}, &Telling::tick)};
}

const Telling* Recording::lossOf(int line, int tick) const {
  for (const Telling& event : eventsUpTo(tick) | std::views::reverse) {
    if (event.line == line) return event.kind == live::Event::Kind::Fail ? &event : nullptr;
  }
  return nullptr;
}

std::optional<RunRequest> Recording::request(const Playback& playback, std::vector<int> selected) const {
  if (state() == RunNews::State::Refused) return std::nullopt;
  const int units = std::max(1, static_cast<int>(scenario_->units.size()));
  // One unit stands for a crowd.
  if (std::ssize(selected) > kMostWatched) selected.resize(1);
  const int rate = scenario_->rate;
  const int playhead = std::min(playback.aim(), limits::kLastTick);
  // A unit glides toward its next beat, and the playhead moves on while the worker thinks.
  const int margin = rate + static_cast<int>(playback.speed() * rate / 4) + 1;
  const int lead =
      playback.scrubbing() ? 0 : std::max(4 * margin, std::min(kLongestLead * rate, kCellsAhead / units));
  const bool enough = finished() || known_ >= playhead + lead * 3 / 4;
  if (current_ && enough && overlayTick_ == playhead && watched_ == selected) return std::nullopt;
  return RunRequest{known_, playhead, playhead + margin, current_ && enough ? known_ : playhead + lead,
                    std::move(selected)};
}

}  // namespace pincer::editor
