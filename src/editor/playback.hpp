#pragma once

#include <cmath>
#include <optional>

namespace pincer::editor {

/// In units of time a second.
inline constexpr double kSlowest = 0.25;
inline constexpr double kFastest = 16;

/// The playhead. It runs smoothly, rests only on whole ticks, and starts a plan over after a pause at the
/// end.
class Playback {
 public:
  /// The playhead keeps its time. Unless it `runs`, it waits for play() or for a scene that does.
  void load(int lastTick, int rate, bool runs = true);
  /// For a live run, which grows until it is `finished`. The playhead waits at its end, and goes on with it.
  void follow(int lastTick, int rate, bool finished);
  /// For a live run that begins again: the playhead returns to its time once the run is there.
  void awaitRerun(int rate);
  /// To tick 0, without pausing.
  void rewind();
  /// Likewise, to any tick.
  void jump(int tick) { moveTo(tick); }
  void advance(double seconds);

  void play();
  void pause();
  void toggle() { playing() ? pause() : play(); }
  void seek(int tick);
  void step(int ticks) { seek(static_cast<int>(std::round(position_)) + ticks); }
  /// Follows the pointer between ticks, until pause() lets go.
  void scrub(double tick);
  void setSpeed(double timePerSecond);
  /// Takes the slowest speed, from 1 up, that plays all within that time, unless the user has set one.
  void suitSpeed(double seconds);

  [[nodiscard]] double position() const { return position_; }
  /// The last whole tick that has been reached.
  [[nodiscard]] int tick() const { return static_cast<int>(position_); }
  [[nodiscard]] int lastTick() const { return lastTick_; }
  [[nodiscard]] bool playing() const { return playing_ && runs_ && lastTick_ > 0 && !atEnd(); }
  [[nodiscard]] bool scrubbing() const { return scrubbing_; }
  /// At the last tick of a live run that is finished.
  [[nodiscard]] bool atEnd() const { return live_ && !growing_ && position_ >= lastTick_; }
  /// Its tick, or the later one that it was sent to and that the run has yet to reach.
  [[nodiscard]] int aim() const { return awaited_.value_or(tick()); }
  [[nodiscard]] bool runs() const { return runs_; }
  [[nodiscard]] double speed() const { return speed_; }
  /// 1 while units glide, easing to 0 at rest, when each stands exactly on the cell that the rules see.
  [[nodiscard]] float glide() const { return static_cast<float>(glide_); }
  /// Whether the next frame will differ from this one.
  [[nodiscard]] bool animating() const { return playing() || (!scrubbing_ && glide_ > 0); }

 private:
  void moveTo(double tick);

  int lastTick_ = 0;
  int rate_ = 1;
  double position_ = 0;
  double speed_ = 1;
  double glide_ = 0;
  double secondsAtEnd_ = 0;
  bool speedChosen_ = false;
  bool playing_ = true;
  bool runs_ = true;
  bool scrubbing_ = false;
  bool live_ = false;
  bool growing_ = false;
  std::optional<int> awaited_;
};

}  // namespace pincer::editor
