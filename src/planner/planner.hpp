#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"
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
  /// A path stays even if the edit has made a detour of it. Then only the earlier scenario's clock, style,
  /// seed and names are read.
  bool approved = false;
  /// So many optional rules may stay broken, although another plan might keep them.
  int forgiven = 0;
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
  /// By unit: whether it has the path that it had in the precedent. Empty without one.
  std::vector<bool> kept;
};

namespace tactical {
class Context;
}

/// Planning that can be paused. However it is sliced, it gives the same answer. Destroying it cancels it.
class PlanJob {
 public:
  /// Finds a plan. It does no work yet. The scenario and the options' precedent must outlast it, and the
  /// options' budget is for all its slices together.
  PlanJob(const Scenario& scenario, PlanOptions options);
  /// Lowers the cost of a solved answer, as improvePlan does.
  PlanJob(const Scenario& scenario, Answer solved, PlanOptions options);
  PlanJob(const PlanJob&) = delete;
  PlanJob& operator=(const PlanJob&) = delete;
  ~PlanJob();

  /// Goes on for about that much work. Returns whether it is over.
  bool advance(std::int64_t work);
  [[nodiscard]] bool over() const { return search_ && search_->done(); }
  [[nodiscard]] std::int64_t spent() const { return budget_.spent(); }

  /// The best that it has, which the checker has passed. Before it is over, that may be a plan which further
  /// work would better, or else the verdict that the budget so far was not enough.
  [[nodiscard]] Answer answer() const& { return finished(answer_); }
  [[nodiscard]] Answer answer() && { return finished(std::move(answer_)); }

 private:
  [[nodiscard]] Answer finished(Answer answer) const;

  const Scenario& scenario_;
  PlanOptions options_;
  Answer answer_;
  bool improving_ = false;
  bool polished_ = false;
  Budget budget_;
  std::unique_ptr<tactical::Context> context_;
  std::optional<Pausable<>> search_;
};

/// As a PlanJob, for a caller that can be paused itself. The work comes out of its budget, up to `work`.
Pausable<Answer> planWithin(Budget& budget, std::int64_t work, const Scenario& scenario);

/// Plans the scenario in one go. A plan is handed out only after the checker has passed it.
Answer planScenario(const Scenario& scenario, const PlanOptions& options = {});

/// Lowers the cost of a solved answer until the options' budget ends, or until that cost is proved to be the
/// lowest. It leaves the plan of a directed scenario as it is.
Answer improvePlan(const Scenario& scenario, Answer answer, const PlanOptions& options);

}  // namespace pincer
