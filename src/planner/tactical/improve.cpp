// Two methods take turns. Redrawing a delayed unit before those in its way makes quick gains in a large
// scene. Branch and bound on the ticks by which units must be at rest finds the rest in a small one, and
// proves it.
#include "planner/tactical/improve.hpp"

#include <numeric>

#include "planner/tactical/conflicts.hpp"
#include "planner/tactical/lengths.hpp"
#include "planner/tactical/search.hpp"
#include "planner/tactical/tidy.hpp"

namespace pincer::tactical {
namespace {

constexpr std::int64_t kLargestProof = 4'000'000;
constexpr std::int64_t kLeastSweeps = 30;
constexpr std::int64_t kLeastTurn = 2'000'000;

/// For each unit, the tick of its last step; 0 for scripted ones.
using Rests = std::vector<int>;

Rests restsOf(const Scenario& scenario, const std::vector<Path>& paths) {
  Rests rests(paths.size());
  for (std::size_t unit = 0; unit < paths.size(); ++unit) {
    rests[unit] = scenario.units[unit].scripted ? 0 : lastStepOf(paths[unit]);
  }
  return rests;
}

std::int64_t sum(const Rests& rests) {
  return std::accumulate(rests.begin(), rests.end(), std::int64_t{0});
}

/// The plans in which each unit comes to rest between two ticks.
struct Bounds {
  Rests earliest;
  Rests latest;
  Rests witness;  ///< Those of a known plan that might still meet `latest`.
};

class Improver {
 public:
  Improver(const Problem& problem, std::span<const int> rules, Plan& plan)
      : problem_(problem),
        scenario_(problem.context.scenario()),
        rules_(rules),
        plan_(plan),
        best_(problem.terms.guesses),
        rests_(restsOf(scenario_, best_)),
        propagator_(problem) {}

  /// Returns once no cheaper plan of the problem's length is left.
  Pausable<bool> run() {
    if (!co_await propagator_.run()) co_return false;
    const Propagator::Checkpoint root = propagator_.checkpoint();
    Repair repair(problem_, propagator_);
    const Budget& budget = problem_.context.budget();
    for (int idle = 0; idle == 0 || !open_.empty(); ++idle) {
      const std::int64_t before = budget.spent();
      const std::int64_t cost = sum(rests_);
      propagator_.restore(root);
      if (!co_await pinTimings(problem_, propagator_, best_)) co_return false;
      if (ideal_.empty()) co_await findIdeals(repair);
      repair.paths() = best_;
      for (int move = 0; move < 2 * problem_.units(); ++move) co_await redrawAroundADelay(repair);
      co_await tidy(problem_, propagator_, root, repair);
      offer(repair.paths());
      // While redrawing pays, the proof can wait.
      if (sum(rests_) < cost) idle = 0;
      co_await branch(std::max(kLeastTurn, budget.spent() - before) * idle);
    }
    co_return true;
  }

 private:
  void offer(const std::vector<Path>& paths) {
    Rests rests = restsOf(scenario_, paths);
    if (sum(rests) > sum(rests_) || (sum(rests) == sum(rests_) && stepsOf(paths) >= stepsOf(best_))) return;
    best_ = paths;
    rests_ = std::move(rests);
    plan_ = trimmed(planOf(problem_, paths), problem_, rules_);
  }

  static std::int64_t stepsOf(const std::vector<Path>& paths) {
    std::int64_t steps = 0;
    for (const Path& path : paths) {
      for (std::size_t tick = 1; tick < path.size(); ++tick) steps += path[tick] != path[tick - 1] ? 1 : 0;
    }
    return steps;
  }

  /// The path that each unit would take if the others made way.
  Pausable<> findIdeals(Repair& repair) {
    ideal_ = best_;
    repair.forgetPaths(random_);
    for (int unit = 0; unit < problem_.units(); ++unit) {
      if (problem_.actors[unit].fixed) continue;
      std::optional<Path> path = co_await repair.router().cleanPath(unit);
      if (path) ideal_[unit] = std::move(*path);
    }
    // Under pinned timings they are no bound on plans with other ones.
    const bool bound = std::ranges::none_of(problem_.timings, &Timing::scheduled);
    open_ = {{bound ? restsOf(scenario_, ideal_) : Rests(rests_.size()),
              Rests(rests_.size(), problem_.lastTick), rests_}};
  }

  Pausable<> redrawAroundADelay(Repair& repair) {
    std::vector<Path>& paths = repair.paths();
    const int unit = random_.below(problem_.units());
    if (lastStepOf(paths[unit]) <= lastStepOf(ideal_[unit])) co_return;
    const std::vector<Path> before = paths;
    paths[unit] = ideal_[unit];
    const std::vector<Conflict> conflicts = conflictsOf(unit, problem_, propagator_.schedule(), paths);
    for (int picks = 1 + random_.below(6); picks > 0 && !conflicts.empty(); --picks) {
      const int other = conflicts[random_.below(static_cast<int>(conflicts.size()))].partner;
      if (other != kNobody && !problem_.actors[other].fixed) paths[other].clear();
    }
    std::optional<Path> path = co_await repair.router().cleanPath(unit);
    if (path) paths[unit] = std::move(*path);
    bool better = path && lastStepOf(paths[unit]) < lastStepOf(before[unit]);
    if (better) better = co_await repair.run(4);
    if (!better || sum(restsOf(scenario_, paths)) > sum(restsOf(scenario_, before))) paths = before;
  }

  Pausable<> branch(std::int64_t allowance) {
    co_await runWithin(problem_.context.budget(), allowance, [&]() -> Pausable<> {
      const std::int64_t until = problem_.context.budget().limit();
      while (!open_.empty() && problem_.context.budget().spent() < until) co_await splitLast();
    });
  }

  Pausable<> splitLast() {
    co_await problem_.context.budget().pause();
    Bounds bounds = open_.back();
    problem_.context.budget().spend(std::int64_t{100} * problem_.units());
    const std::int64_t slack = sum(rests_) - 1 - sum(bounds.earliest);
    bool witnessed = true;
    for (int unit = 0; unit < problem_.units(); ++unit) {
      bounds.latest[unit] =
          static_cast<int>(std::min<std::int64_t>(bounds.latest[unit], bounds.earliest[unit] + slack));
      witnessed &= bounds.witness[unit] <= bounds.latest[unit];
    }
    if (slack >= 0 && !witnessed) {
      const Terms terms{.restBy = bounds.latest, .guesses = best_};
      const Problem bounded(problem_.context, rules_, problem_.lastTick, terms);
      const std::optional<Plan> plan = co_await search(bounded);
      if (plan) {
        offer(plan->paths);
        open_.back().witness = restsOf(scenario_, plan->paths);
        co_return;
      }
    }
    open_.pop_back();
    if (slack < 0 || !witnessed) co_return;
    // The witness costs more than the earliest rests do, so some unit has room for a cut.
    int widest = 0;
    const auto room = [&](int unit) { return bounds.witness[unit] - bounds.earliest[unit]; };
    for (int unit = 1; unit < problem_.units(); ++unit) widest = room(unit) > room(widest) ? unit : widest;
    const int cut = bounds.earliest[widest] + (room(widest) - 1) / 2;
    open_.emplace_back(bounds).earliest[widest] = cut + 1;
    open_.emplace_back(bounds).latest[widest] = cut;
  }

  const Problem& problem_;
  const Scenario& scenario_;
  std::span<const int> rules_;
  Plan& plan_;
  std::vector<Path> best_;  ///< The plan's paths, at the problem's length.
  Rests rests_;
  Propagator propagator_;
  std::vector<Path> ideal_;
  std::vector<Bounds> open_;  ///< Where a cheaper plan may still be.
  Random random_{2};
};

}  // namespace

Pausable<bool> improvePlan(Context& context, std::span<const int> rules, Plan& plan) {
  const Scenario& scenario = context.scenario();
  const std::int64_t cost = sum(restsOf(scenario, plan.paths));
  if (cost == 0) co_return true;
  int length = plan.lastTick;
  bool coversAll = scenario.lastTick.has_value();
  const bool stories =
      std::ranges::any_of(scenario.rules, [](const Rule& rule) { return rule.moment || rule.duration != 0; });
  if (!coversAll && !stories && !lengthMatters(scenario)) {
    // No unit of a cheaper plan steps as late as this one's cost, and nothing changes after the last step.
    const auto enough = static_cast<int>(std::clamp<std::int64_t>(cost, length, 1 << 20));
    coversAll = domainWords(context, enough) <= kLargestProof;
    length = coversAll ? enough : length + length / 4;
  }
  // Filling the sets alone would take the budget, and a great deal of memory.
  const Budget& budget = context.budget();
  if (kLeastSweeps * domainWords(context, length) > budget.limit() - budget.spent()) co_return false;
  Terms terms{.guesses = plan.paths};
  for (Path& path : terms.guesses) path.resize(length + 1, path.back());
  const Problem problem(context, rules, length, terms);
  Improver improver(problem, rules, plan);
  const bool lowest = co_await improver.run();
  co_return lowest&& coversAll;
}

}  // namespace pincer::tactical
