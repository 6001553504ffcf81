#pragma once

namespace pincer::editor {

/// The playhead. It runs smoothly, rests only on whole ticks, and starts over after a pause at the end.
class Playback {
 public:
  /// For a new plan; `lastTick` is 0 when there is none. The playhead keeps its time.
  void load(int lastTick, int rate);
  void advance(double seconds);

  void play();
  void pause();
  void toggle() { playing_ ? pause() : play(); }
  void step(int ticks);
  /// Follows the pointer between ticks, until pause() lets go.
  void scrub(double tick);
  void setSpeed(double timePerSecond) { speed_ = timePerSecond; }

  [[nodiscard]] double position() const { return position_; }
  /// The last whole tick that has been reached.
  [[nodiscard]] int tick() const { return static_cast<int>(position_); }
  [[nodiscard]] int lastTick() const { return lastTick_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] double speed() const { return speed_; }
  /// 1 while units glide, easing to 0 at rest, when each stands exactly on the cell that the rules see.
  [[nodiscard]] float glide() const { return static_cast<float>(glide_); }
  /// Whether the next frame will differ from this one.
  [[nodiscard]] bool animating() const { return (playing_ && lastTick_ > 0) || (!scrubbing_ && glide_ > 0); }

 private:
  int lastTick_ = 0;
  int rate_ = 1;
  double position_ = 0;
  double speed_ = 1;
  double glide_ = 0;
  double secondsAtEnd_ = 0;
  bool playing_ = true;
  bool scrubbing_ = false;
};

}  // namespace pincer::editor
