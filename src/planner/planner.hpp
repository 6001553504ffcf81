#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "check/checker.hpp"
#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// A few seconds of planning.
inline constexpr std::int64_t kDefaultWork = 10'000'000'000;

struct PlanOptions {
  /// The budget, in units that are the same on every machine; see base/budget.hpp.
  std::int64_t work = kDefaultWork;
  /// Is given the work spent about once a millisecond, and ends the run by returning false.
  std::function<bool(std::int64_t)> keepGoing;
};

enum class Status : std::uint8_t {
  Solved,
  Infeasible,  ///< Proved.
  Unknown,
};

struct Answer {
  Status status = Status::Unknown;
  Plan plan;           ///< When solved.
  Report report;       ///< The checker's, on that plan.
  std::string reason;  ///< When unknown: why, in a sentence.
  double solveMs = 0;  ///< From the scenario to the plan or the proof. The checker's time comes on top.
  std::int64_t work = 0;
};

/// Plans the scenario. A plan is handed out only after the checker has passed it.
Answer planScenario(const Scenario& scenario, const PlanOptions& options = {});

}  // namespace pincer
