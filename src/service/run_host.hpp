#pragma once

#include <functional>
#include <optional>
#include <string>

#include "live/run.hpp"
#include "scenario/rereader.hpp"
#include "service/run_news.hpp"

namespace pincer {

/// Keeps a live run for the app, and tells it what it does not have yet.
class RunHost {
 public:
  /// The ticks that an edit leaves alone are kept.
  void adopt(const std::string& text);

  /// Runs a tick, and more while `goesOn`, up to what is asked for. None if it is still catching up: ask
  /// again.
  std::optional<RunNews> serve(const RunRequest& request, const std::function<bool()>& goesOn);

 private:
  [[nodiscard]] RunNews::State state(const RunRequest& request) const;
  void addTicks(RunNews& news) const;
  void check(bool finished);

  Rereader reader_;
  std::optional<live::Run> run_;
  std::string trouble_;
  int told_ = -1;     ///< Up to this tick, what was sent still holds.
  int checked_ = -1;  ///< The last tick that the checker has seen.
};

}  // namespace pincer
