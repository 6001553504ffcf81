#pragma once

#include <string>
#include <string_view>

#include "live/run.hpp"

namespace pincer::test {

/// A scene, run until it settles or reaches `lastTick`. An illegal step fails the test.
class LiveScene {
 public:
  explicit LiveScene(const std::string& text, int lastTick = 2000);
  /// One of scenarios/live.
  static LiveScene fromGallery(const std::string& name);

  [[nodiscard]] live::Run& run() { return run_; }
  [[nodiscard]] const live::Run& run() const { return run_; }
  [[nodiscard]] bool settled() const { return run_.world().settled(); }
  [[nodiscard]] int unit(std::string_view name) const;
  [[nodiscard]] const Path& path(std::string_view name) const { return run_.trace().paths.at(unit(name)); }
  [[nodiscard]] Cell end(std::string_view name) const { return path(name).back(); }
  [[nodiscard]] bool visits(std::string_view name, Cell cell) const;
  /// The first tick at which it stands there, or -1.
  [[nodiscard]] int tickAt(std::string_view name, Cell cell) const;
  [[nodiscard]] live::Activity activity(std::string_view name) const;
  /// How many units end up doing that.
  [[nodiscard]] int count(live::Activity activity) const;
  [[nodiscard]] int count(live::Event::Kind kind) const;
  /// The tick of the first event of that kind, or -1.
  [[nodiscard]] int first(live::Event::Kind kind) const;
  /// One line for each event, as in "4: wolf catches hare at 5,0."
  [[nodiscard]] std::string story() const;

 private:
  live::Run run_;
};

}  // namespace pincer::test
