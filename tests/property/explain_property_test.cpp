#include <gtest/gtest.h>

#include "planner/explain/explain.hpp"
#include "scenario/parts.hpp"
#include "support/brute_force.hpp"
#include "support/random_scenes.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

Status statusOf(const Scenario& scenario, const std::vector<int>& rules) {
  const Scenario part = withRules(scenario, withoutOrphans(scenario, rules));
  const std::optional<std::int64_t> lowest =
      part.lastTick.value_or(4) < 4 ? lowestCostByBruteForce(part) : std::nullopt;
  return !lowest ? planScenario(part).status : lowest == kNoPlan ? Status::Infeasible : Status::Solved;
}

void expectSound(const std::string& text) {
  const Scenario scenario = parsed(text);
  const Explanation explanation = explain(documentOf(text, scenario));
  EXPECT_EQ(statusOf(scenario, explanation.conflict), Status::Infeasible);
  for (const int rule : explanation.minimal ? explanation.conflict : std::vector<int>()) {
    std::vector<int> rest = explanation.conflict;
    std::erase(rest, rule);
    EXPECT_EQ(statusOf(scenario, rest), Status::Solved) << rule;
  }
  for (const Fix& fix : explanation.fixes) {
    EXPECT_TRUE(checkPlan(parsed(fix.document.text), fix.plan).valid) << fix.summary;
  }
  if (statusOf(scenario, {}) != Status::Solved || !explanation.minimal) return;
  EXPECT_FALSE(explanation.fixes.empty());
  ASSERT_TRUE(explanation.closest);
  EXPECT_FALSE(checkPlan(scenario, *explanation.closest).valid);
}

TEST(ExplainProperty, HoldsWithStoriesDoorsAndSeveralConflictsAndWithoutAHorizon) {
  int explained = 0;
  for (int seed = 0; seed < 300 && !testing::Test::HasFailure(); ++seed) {
    RandomScenes scenes(
        seed, seed % 2 == 0 ? RandomScenes::Size{3, 3, 2, 2, 1} : RandomScenes::Size{6, 4, 3, 5, 2});
    std::string text = scenes.withRules(scenes.stage(), 2 + seed % 4);
    if (seed % 5 == 0) text.insert(text.find("horizon"), "// ");
    if (planScenario(parsed(text), {.work = 10'000'000}).status != Status::Infeasible) continue;
    SCOPED_TRACE(text);
    expectSound(text);
    ++explained;
  }
  EXPECT_GT(explained, 100);
}

TEST(WishProperty, NoSubsetKeepsMoreWeightThanAPlanThatSaysSo) {
  int withLosses = 0;
  for (int seed = 0; seed < 200 && !testing::Test::HasFailure(); ++seed) {
    RandomScenes scenes(seed, {5, 3, 2, 4, 2});
    Scenario scenario = parsed(scenes.withRules(scenes.stage(), 6));
    if (!scenario.moments.empty() || planScenario(withRules(scenario, {})).status != Status::Solved) continue;
    int most = 0;
    for (unsigned subset = 0; subset < 64; ++subset) {
      std::vector<int> rules;
      int weight = 0;
      for (int rule = 0; rule < 6; ++rule) {
        if ((subset >> rule & 1) == 0) continue;
        rules.push_back(rule);
        weight += 2 + rule % 3;
      }
      if (weight > most && planScenario(withRules(scenario, rules)).status == Status::Solved) most = weight;
    }
    for (int rule = 0; rule < 6; ++rule) scenario.rules[rule].weight = 2 + rule % 3;
    const Answer answer = planScenario(scenario);
    int kept = 0;
    for (int rule = 0; rule < 6; ++rule) kept += answer.report.rules[rule].held ? 2 + rule % 3 : 0;
    EXPECT_TRUE(answer.keepsMost) << seed;
    EXPECT_EQ(kept, most) << seed;
    withLosses += kept < 18 ? 1 : 0;
  }
  EXPECT_GT(withLosses, 20);
}

}  // namespace
}  // namespace pincer::test
