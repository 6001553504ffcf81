#pragma once

#include <gtest/gtest.h>

#include "check/checker.hpp"
#include "planner/tactical/conflicts.hpp"
#include "planner/tactical/decider.hpp"
#include "planner/tactical/pair_sweep.hpp"
#include "scenario/parts.hpp"

namespace pincer::test {

/// Few scenarios get as far as the SAT solver and the pair sweep, so here they are given all of them.
inline void expectLastTiersAgree(const Scenario& scenario, bool solvable) {
  Budget budget;
  tactical::Context context(scenario, budget);
  const std::vector<int> rules = allRulesOf(scenario);
  const tactical::Problem problem(context, rules, scenario.lastTick.value_or(0));
  tactical::Propagator propagator(problem);
  bool alive = propagator.run().get();
  if (alive) {
    tactical::Decider decider(problem, propagator);
    ASSERT_EQ(decider.run(Budget::kUnlimited).get(),
              solvable ? tactical::Outcome::Solved : tactical::Outcome::Refuted);
    EXPECT_TRUE(!solvable || checkPlan(scenario, tactical::planOf(problem, decider.paths())).valid);
  }
  for (int unit = 1; unit < problem.units() && alive; ++unit) {
    if (problem.actors[0].fixed || problem.actors[unit].fixed) continue;
    tactical::PairSweep(problem, propagator).narrow(0, unit, Budget::kUnlimited).get();
    alive = propagator.run().get();
  }
  EXPECT_TRUE(alive || !solvable);
}

}  // namespace pincer::test
