#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "check/checker.hpp"
#include "planner/paper/stages.hpp"
#include "scenario/plan.hpp"
#include "scenario/scenario.hpp"

namespace pincer {

/// A few seconds of planning.
inline constexpr std::int64_t kDefaultWork = 5'000'000'000;

enum class Method : std::uint8_t { Tactical, Paper };

/// A scenario as it was before an edit, and its valid plan.
struct Precedent {
  const Scenario& scenario;
  const Plan& plan;
};

/// Is given a cost, and a way to get the plan that has it.
using CostListener = std::function<void(std::int64_t, const std::function<Plan()>&)>;

struct PlanOptions {
  /// The budget, in units that are the same on every machine; see base/budget.hpp.
  std::int64_t work = kDefaultWork;
  /// Is given the work spent about once a millisecond, and ends the run by returning false.
  std::function<bool(std::int64_t)> keepGoing;
  Method method = Method::Tactical;
  /// Its paths are kept where the edit leaves them be.
  std::optional<Precedent> precedent;
  /// Is called as the cost of a crowd's plan falls.
  CostListener onCheaper;
};

enum class Status : std::uint8_t {
  Solved,
  Infeasible,  ///< Proved.
  Unknown,
};

struct Answer {
  Status status = Status::Unknown;
  Plan plan;                 ///< When solved.
  Report report;             ///< The checker's, on that plan.
  std::string reason;        ///< When unknown: why, in a sentence.
  double solveMs = 0;        ///< From the scenario to the plan or the proof. The checker's time comes on top.
  bool optimal = false;      ///< It is proved that no plan keeps more rules or costs less.
  bool keepsMost = false;    ///< It is proved that no plan keeps more weight of optional rules.
  std::string tried;         ///< When unknown: what the search went through, in a sentence.
  bool budgetEnded = false;  ///< When unknown: a larger budget would let it go on.
  /// It came from an earlier plan or a link, so the scenario alone may lead to another.
  bool ownPlan = false;
  std::optional<paper::Stages> stages;
  /// No plan that keeps the same rules costs less. Only the crowd planner gives one.
  std::optional<std::int64_t> lowerBound;
};

/// Plans the scenario. A plan is handed out only after the checker has passed it.
Answer planScenario(const Scenario& scenario, const PlanOptions& options = {});

/// Lowers the cost of a solved answer until the options' budget ends, or until that cost is proved to be the
/// lowest.
Answer improvePlan(const Scenario& scenario, Answer answer, const PlanOptions& options);

}  // namespace pincer
