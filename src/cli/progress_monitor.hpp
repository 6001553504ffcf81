#pragma once

#include <chrono>
#include <csignal>
#include <cstdint>
#include <optional>

#include "cli/commands.hpp"

namespace pincer::cli {

/// Watches over a long run. While it lives, a first Ctrl-C only asks the run to stop, and a terminal shows
/// how the run is going.
class ProgressMonitor {
 public:
  ProgressMonitor(const char* doing, Console console);
  ProgressMonitor(const ProgressMonitor&) = delete;
  ProgressMonitor& operator=(const ProgressMonitor&) = delete;
  ~ProgressMonitor();

  /// To be called often.
  bool keepGoing();
  /// What the line of progress says beside the seconds, such as "cost" and the cost.
  void note(const char* what, std::int64_t number) { figure_ = {what, number}; }
  [[nodiscard]] static bool interrupted();

 private:
  using Clock = std::chrono::steady_clock;

  const char* doing_;
  Console console_;
  struct sigaction before_{};
  Clock::time_point began_ = Clock::now();
  std::optional<Clock::time_point> shownAt_;
  std::optional<std::pair<const char*, std::int64_t>> figure_;
};

}  // namespace pincer::cli
