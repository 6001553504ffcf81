#pragma once

#include <algorithm>
#include <coroutine>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "base/budget.hpp"

namespace pincer {

/// A search that takes turns with others on one budget. Unlike takeTurn, it goes on where its last turn
/// ended. The turns do not depend on how the budget is sliced.
class Strand {
 public:
  /// It does no work yet.
  Strand(Budget& budget, std::function<Pausable<>()> start)
      : budget_(budget), start_(std::move(start)), limit_(budget.limit()) {}

  [[nodiscard]] bool done() const { return call_ && call_->done(); }
  /// Why it has stopped, if more work would not help it.
  [[nodiscard]] std::optional<Stopped::Cause> gaveUp() const { return gaveUp_; }
  /// It has its answer, or the budget has ended. Either way the others need not go on.
  [[nodiscard]] bool settled() const { return done() && !gaveUp_; }
  [[nodiscard]] std::int64_t spent() const { return spent_; }

  /// Goes on until it is done, or has spent about that much in all.
  Pausable<> runUntil(std::int64_t work) {
    while (!done() && spent_ < work) {
      if (!call_) origin_ = budget_.spent();
      const std::int64_t ofOthers = budget_.spent() - origin_ - spent_;
      // It knows nothing of what the others have spent, so it has to be stopped from here.
      const bool watched = ofOthers > 0 && limit_ <= budget_.limit();
      if (watched) budget_.spend(0);
      runSlice(std::min(work - spent_, watched ? budget_.limit() - budget_.spent() + 1 : Budget::kUnlimited),
               ofOthers);
      co_await budget_.pause();
    }
  }

  /// Once it is done: throws what the search threw, if anything.
  void rethrow() { call_.value().get(); }

 private:
  Pausable<> run() {
    try {
      co_await start_();
    } catch (const Stopped& stopped) {
      if (!stopped.outOfBudget()) gaveUp_ = stopped.cause();
      throw;
    }
  }

  /// Meanwhile the budget counts only its work, so that the others do not use up its allowances.
  void runSlice(std::int64_t work, std::int64_t ofOthers) {
    const std::int64_t sliceEnd = budget_.sliceEnd();
    const std::int64_t outer = budget_.limit();
    budget_.endSliceAt(std::min(sliceEnd, budget_.spent() + work) - ofOthers);
    budget_.shift(-ofOthers);
    budget_.setLimit(limit_);
    if (call_) {
      paused_.resume();
    } else {
      call_.emplace(run());
    }
    paused_ = budget_.takePaused();
    limit_ = budget_.limit();
    spent_ = budget_.spent() - origin_;
    budget_.shift(ofOthers);
    budget_.setLimit(outer);
    budget_.endSliceAt(sliceEnd);
  }

  Budget& budget_;
  std::function<Pausable<>()> start_;
  std::int64_t limit_;       ///< The search's own, which it may have lowered or waived.
  std::int64_t origin_ = 0;  ///< What the budget had spent when it began.
  std::int64_t spent_ = 0;
  std::optional<Stopped::Cause> gaveUp_;
  std::optional<Pausable<>> call_;
  std::coroutine_handle<> paused_;
};

}  // namespace pincer
