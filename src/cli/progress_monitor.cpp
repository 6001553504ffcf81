#include "cli/progress_monitor.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <ctime>

namespace pincer::cli {
namespace {

using namespace std::chrono_literals;

constexpr const char* kClearLine = "\r\x1b[K";

// A signal handler can reach nothing but a global.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
std::atomic<std::time_t> interruptedAt = 0;

/// Wrappers such as `timeout` send the signal twice, so only one that comes later kills.
void onInterrupt(int signal) {
  const std::time_t now = std::time(nullptr);
  if (interruptedAt == 0) interruptedAt = now;
  if (now - interruptedAt > 1) _exit(128 + signal);
}

}  // namespace

ProgressMonitor::ProgressMonitor(const char* doing, Console console) : doing_(doing), console_(console) {
  struct sigaction action{};
  action.sa_handler = onInterrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, &before_);
}

ProgressMonitor::~ProgressMonitor() {
  sigaction(SIGINT, &before_, nullptr);
  if (shownAt_) console_.errors << kClearLine << std::flush;
}

bool ProgressMonitor::interrupted() {
  return interruptedAt != 0;
}

bool ProgressMonitor::keepGoing() {
  if (!console_.errorsOnTerminal) return !interrupted();
  if (const Clock::time_point now = Clock::now(); now - shownAt_.value_or(began_ + 400ms) > 100ms) {
    shownAt_ = now;
    console_.errors << fmt::format("{}{} for {:.1f} s{}. Ctrl-C stops it.", kClearLine, doing_,
                                   std::chrono::duration<double>(now - began_).count(),
                                   figure_ ? fmt::format(", {} {}", figure_->first, figure_->second) : "")
                    << std::flush;
  }
  return !interrupted();
}

}  // namespace pincer::cli
