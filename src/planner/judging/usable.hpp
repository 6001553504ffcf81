// Every cell that a planned unit is on in some valid plan. Optional rules play no part.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// About a second's work.
inline constexpr std::int64_t kWorkForUsableCells = 1'000'000'000;

/// Both lists run from top to bottom, and have no cell in common.
struct Usable {
  std::vector<Span> sure;  ///< Each is in a valid plan.
  /// The work ran out before these were found in a plan or ruled out. A lone unit mostly leaves none.
  std::vector<Span> undecided;
  /// Without a horizon, the other cells are ruled out only for plans that end by this tick. None is any
  /// length.
  std::optional<int> upToTick;
};

/// Finds them in slices, as a PlanJob finds a plan.
class UsableJob {
 public:
  /// It does no work yet. The scenario must outlast it, and the plan is a valid one.
  UsableJob(const Scenario& scenario, Plan plan, std::int64_t work = kWorkForUsableCells);
  UsableJob(const UsableJob&) = delete;
  UsableJob& operator=(const UsableJob&) = delete;
  ~UsableJob() = default;

  /// Goes on for about that much work. Returns whether it is over.
  bool advance(std::int64_t work);
  [[nodiscard]] std::int64_t spent() const { return budget_.spent(); }
  /// It is true at any time after the first slice, and gets sharper. The first rough answer comes soon.
  [[nodiscard]] const Usable& found() const { return found_; }

 private:
  Pausable<> search();

  const Scenario& scenario_;
  Plan plan_;
  Usable found_;
  Budget budget_;
  std::optional<Pausable<>> search_;
};

/// A UsableJob in one go.
Usable usableCells(const Scenario& scenario, const Plan& plan, std::int64_t work = kWorkForUsableCells);

}  // namespace pincer
