#include "editor/playback.hpp"

#include <algorithm>
#include <cmath>

#include "scenario/limits.hpp"

namespace pincer::editor {
namespace {

constexpr double kSecondsAtEnd = 1.5;
constexpr double kSecondsToSettle = 0.12;

}  // namespace

void Playback::load(int lastTick, int rate, bool runs) {
  runs_ = runs;
  live_ = growing_ = false;
  awaited_.reset();
  position_ = std::min<double>(position_ * rate / rate_, lastTick);
  lastTick_ = lastTick;
  rate_ = rate;
  if (!playing()) position_ = std::round(position_);
}

void Playback::follow(int lastTick, int rate, bool finished) {
  live_ = runs_ = true;
  growing_ = !finished;
  lastTick_ = lastTick;
  rate_ = rate;
  moveTo(awaited_ ? *awaited_ : position_);
}

void Playback::awaitRerun(int rate) {
  awaited_ = static_cast<int>(std::min<std::int64_t>(std::int64_t{aim()} * rate / rate_, limits::kLastTick));
  follow(0, rate, false);
}

void Playback::rewind() {
  moveTo(0);
}

void Playback::moveTo(double tick) {
  position_ = std::clamp<double>(tick, 0, lastTick_);
  awaited_ = growing_ && tick > lastTick_ ? std::optional(static_cast<int>(std::ceil(tick))) : std::nullopt;
}

void Playback::advance(double seconds) {
  const bool moving = (playing() && position_ < lastTick_) || scrubbing_;
  glide_ = std::clamp(glide_ + (moving ? seconds : -seconds) / kSecondsToSettle, 0.0, 1.0);
  if (!playing()) return;
  secondsAtEnd_ = live_ || position_ < lastTick_ ? 0 : secondsAtEnd_ + seconds;
  position_ =
      secondsAtEnd_ > kSecondsAtEnd ? 0 : std::min<double>(position_ + seconds * speed_ * rate_, lastTick_);
}

void Playback::play() {
  if (position_ >= lastTick_ && !growing_) position_ = 0;
  playing_ = runs_ = true;
  scrubbing_ = false;
}

void Playback::pause() {
  playing_ = scrubbing_ = false;
  position_ = std::round(position_);
}

void Playback::seek(int tick) {
  pause();
  moveTo(tick);
}

void Playback::setSpeed(double timePerSecond) {
  speed_ = timePerSecond;
  speedChosen_ = true;
}

void Playback::suitSpeed(double seconds) {
  if (speedChosen_) return;
  speed_ = 1;
  while (speed_ < kFastest && lastTick_ > seconds * speed_ * rate_) speed_ *= 2;
}

void Playback::scrub(double tick) {
  playing_ = false;
  scrubbing_ = true;
  glide_ = 1;
  moveTo(tick);
}

}  // namespace pincer::editor
