#pragma once

#include <functional>
#include <optional>

#include "base/budget.hpp"
#include "planner/planner.hpp"

namespace pincer::explaining {

struct Trial {
  Status status = Status::Unknown;
  Plan plan;

  [[nodiscard]] bool solved() const { return status == Status::Solved; }
};

/// Plans variants of a scenario on one budget. A hard one stays unknown, so that the others get their turn.
/// Throws Stopped when the whole budget ends.
class Trials {
 public:
  explicit Trials(Budget& budget) : budget_(budget) {}

  /// All its rules count as required.
  Pausable<Trial> run(const Scenario& scenario);
  Pausable<Status> statusOf(const Scenario& scenario);
  Budget& budget() { return budget_; }

  /// Doubles the work that each trial may take.
  void tryHarder() { allowance_ *= 2; }
  /// Lets each trial take twice what this one does, within reason. A proof for a part of it may be no
  /// quicker.
  Pausable<> calibrate(const Scenario& scenario);
  /// For a scenario in which many trials will use up their allowance.
  void makeHaste() { allowance_ /= 3; }

 private:
  Budget& budget_;
  std::int64_t allowance_ = 100'000'000;
};

using NumberTest = std::function<Pausable<bool>(int)>;

/// The least number from `first` to `last` that passes, if those above it do too. It gallops, then bisects.
Pausable<std::optional<int>> leastPassing(int first, int last, const NumberTest& passes);

/// The same for any test. It tries one number after another.
Pausable<std::optional<int>> firstPassing(int first, int last, const NumberTest& passes);

/// A plan of `source` as one of `target`, which has the same units. It is still to be checked.
Plan transplanted(Plan plan, const Scenario& source, const Scenario& target);

}  // namespace pincer::explaining
