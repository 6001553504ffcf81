#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "live/run.hpp"

namespace pincer::test {

/// A scene with a chase, run until it settles or reaches `lastTick`. An illegal step fails the test.
class Hunt {
 public:
  explicit Hunt(const std::string& text, int lastTick = 2000);

  [[nodiscard]] live::Run& run() { return run_; }
  [[nodiscard]] const live::Run& run() const { return run_; }
  [[nodiscard]] bool settled() const { return run_.world().settled(); }
  [[nodiscard]] int unit(std::string_view name) const;
  [[nodiscard]] const Path& path(std::string_view name) const { return run_.trace().paths.at(unit(name)); }
  [[nodiscard]] bool visits(std::string_view name, Cell cell) const;
  [[nodiscard]] live::Activity activity(std::string_view name) const;
  [[nodiscard]] live::HunterEffort effort(std::string_view name) const;
  /// The tick of the first event of that kind, or -1.
  [[nodiscard]] int first(live::Event::Kind kind) const;
  [[nodiscard]] int capture() const { return first(live::Event::Kind::Capture); }
  [[nodiscard]] int escape() const { return first(live::Event::Kind::Escape); }
  /// One line for each event, as in "4: wolf catches hare at 5,0."
  [[nodiscard]] std::string story() const;

 private:
  live::Run run_;
};

}  // namespace pincer::test
