#include "editor/playback.hpp"

#include <algorithm>
#include <cmath>

namespace pincer::editor {
namespace {

constexpr double kSecondsAtEnd = 1.5;
constexpr double kSecondsToSettle = 0.12;

}  // namespace

void Playback::load(int lastTick, int rate, bool runs) {
  runs_ = runs;
  position_ = std::min<double>(position_ * rate / rate_, lastTick);
  lastTick_ = lastTick;
  rate_ = rate;
  if (!playing()) position_ = std::round(position_);
}

void Playback::advance(double seconds) {
  const bool moving = (playing() && position_ < lastTick_) || scrubbing_;
  glide_ = std::clamp(glide_ + (moving ? seconds : -seconds) / kSecondsToSettle, 0.0, 1.0);
  if (!playing()) return;
  secondsAtEnd_ = position_ < lastTick_ ? 0 : secondsAtEnd_ + seconds;
  position_ =
      secondsAtEnd_ > kSecondsAtEnd ? 0 : std::min<double>(position_ + seconds * speed_ * rate_, lastTick_);
}

void Playback::play() {
  if (position_ >= lastTick_) position_ = 0;
  playing_ = runs_ = true;
  scrubbing_ = false;
}

void Playback::pause() {
  playing_ = scrubbing_ = false;
  position_ = std::round(position_);
}

void Playback::seek(int tick) {
  pause();
  position_ = std::clamp(tick, 0, lastTick_);
}

void Playback::scrub(double tick) {
  playing_ = false;
  scrubbing_ = true;
  glide_ = 1;
  position_ = std::clamp<double>(tick, 0, lastTick_);
}

}  // namespace pincer::editor
