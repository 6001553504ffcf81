#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <utility>

#include "base/pausable.hpp"

namespace pincer {

/// Thrown to unwind a search that may not go on.
class Stopped : public std::exception {
 public:
  enum class Cause : std::uint8_t {
    Work,    ///< The budget is used up.
    Caller,  ///< A time limit or a cancellation.
    Size,    ///< It would take too much memory.
    Length,  ///< Without a horizon, no length worth trying has a plan.
  };

  explicit Stopped(Cause cause) : cause_(cause) {}
  [[nodiscard]] Cause cause() const { return cause_; }
  /// Otherwise only this method has failed, and another may go on.
  [[nodiscard]] bool outOfBudget() const { return cause_ == Cause::Work || cause_ == Cause::Caller; }
  [[nodiscard]] const char* what() const noexcept override { return "the search was stopped"; }

 private:
  Cause cause_;
};

/// Stops a search whose sets would need more words than this (512 MB).
inline void requireRoom(std::int64_t words) {
  if (words > std::int64_t{64} << 20) throw Stopped(Stopped::Cause::Size);
}

/// Counts work rather than seconds, so that a run ends at the same point on every machine.
/// A unit of work is about one 64-bit word of a bit set, read and written once.
class Budget {
 public:
  static constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max() / 2;

  /// `keepGoing` is given the work spent about once a millisecond, and stops the search by returning false.
  explicit Budget(std::int64_t limit = kUnlimited, std::function<bool(std::int64_t)> keepGoing = {})
      : total_(limit),
        limit_(limit),
        nextCheck_(std::min(limit, kCheckEvery)),
        keepGoing_(std::move(keepGoing)) {}

  void spend(std::int64_t work) {
    spent_ += work;
    if (spent_ > nextCheck_) [[unlikely]] {
      check();
    }
  }

  [[nodiscard]] std::int64_t spent() const { return spent_; }
  [[nodiscard]] std::int64_t limit() const { return limit_; }

  void setLimit(std::int64_t limit) {
    limit_ = limit;
    nextCheck_ = std::min(nextCheck_, limit);
  }

  /// Counts that much more as spent, or less, without a check.
  void shift(std::int64_t work) {
    spent_ += work;
    nextCheck_ = std::min(limit_, nextCheck_ + work);
  }

  /// Lets the current task use all that is left, whatever allowance it was given.
  void waiveAllowance() { limit_ = total_; }

  // NOLINTBEGIN(readability-identifier-naming): the language prescribes these members.
  struct Pause : std::suspend_always {
    [[nodiscard]] bool await_ready() const noexcept { return budget->spent_ < budget->sliceEnd_; }
    void await_suspend(std::coroutine_handle<> call) const noexcept { budget->paused_ = call; }
    Budget* budget;
  };
  // NOLINTEND(readability-identifier-naming)

  /// A Pausable awaits this between steps of a millisecond or less. It is paused there if its slice is spent.
  [[nodiscard]] Pause pause() { return {{}, this}; }
  /// Calls pause once this much is spent in all. A search cannot tell, so it does not change any result.
  void endSliceAt(std::int64_t spent) { sliceEnd_ = spent; }
  [[nodiscard]] std::int64_t sliceEnd() const { return sliceEnd_; }
  /// The paused call, for the caller to resume later.
  std::coroutine_handle<> takePaused() { return std::exchange(paused_, nullptr); }
  void resume() { takePaused().resume(); }

 private:
  static constexpr std::int64_t kCheckEvery = 1'000'000;

  void check() {
    if (spent_ > limit_) throw Stopped(Stopped::Cause::Work);
    if (keepGoing_ && !keepGoing_(spent_)) throw Stopped(Stopped::Cause::Caller);
    nextCheck_ = std::min(limit_, spent_ + kCheckEvery);
  }

  std::int64_t spent_ = 0;
  std::int64_t total_;
  std::int64_t limit_;
  std::int64_t nextCheck_;
  std::int64_t sliceEnd_ = std::numeric_limits<std::int64_t>::max();
  std::coroutine_handle<> paused_;
  std::function<bool(std::int64_t)> keepGoing_;
};

/// Runs the Pausable that `start()` gives with at most `allowance` more work. Returns false if it needed
/// more.
template <typename Start>
Pausable<bool> runWithin(Budget& budget, std::int64_t allowance, Start start) {
  const std::int64_t outer = budget.limit();
  budget.setLimit(std::min(outer, budget.spent() + allowance));
  try {
    co_await start();
  } catch (const Stopped& stopped) {
    budget.setLimit(outer);
    if (stopped.cause() != Stopped::Cause::Work || budget.spent() > outer) throw;
    co_return false;
  }
  budget.setLimit(outer);
  co_return true;
}

enum class TurnEnd : std::uint8_t {
  Finished,
  Unfinished,  ///< It needed more than its allowance.
  Hopeless,    ///< It stopped for a cause that no more work would remove.
};

/// Like runWithin, for one of several methods that take turns. It throws only if none of them may go on.
template <typename Start>
Pausable<TurnEnd> takeTurn(Budget& budget, std::int64_t allowance, Start start) {
  try {
    const bool finished = co_await runWithin(budget, allowance, start);
    co_return finished ? TurnEnd::Finished : TurnEnd::Unfinished;
  } catch (const Stopped& stopped) {
    if (stopped.outOfBudget()) throw;
    co_return TurnEnd::Hopeless;
  }
}

}  // namespace pincer
