// What the planner and the explainer say is judged by the exhaustive search and the checker, never by a
// planner.
#include <gtest/gtest.h>

#include <map>
#include <string>

#include "planner/explain/explain.hpp"
#include "scenario/parts.hpp"
#include "scenario/reader.hpp"
#include "support/exhaustive_search.hpp"
#include "support/random_scenes.hpp"
#include "support/random_stories.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

/// Without a horizon no search can try every length. These are the last ticks up to which it looks for a plan
/// that should not exist, and for one that should.
constexpr int kLongestRefuted = 12;
constexpr int kLongestSought = 60;

bool hasPlan(const Scenario& scenario, int longest) {
  const std::optional<Plan> plan = planByExhaustiveSearch(scenario, longest);
  EXPECT_TRUE(!plan || checkPlan(scenario, *plan).valid);
  return plan.has_value();
}

bool canHold(const Scenario& scenario, const std::vector<int>& rules, int longest = kLongestSought) {
  return hasPlan(withRules(scenario, withoutOrphans(scenario, rules)), longest);
}

/// How many cases of each kind have been judged.
using Judged = std::map<std::string, int>;

void judgeConflict(const Scenario& scenario, const Explanation& explanation, Judged& judged) {
  const std::vector<int>& conflict = explanation.conflict;
  EXPECT_FALSE(canHold(scenario, conflict, kLongestRefuted));
  ++judged["conflicts"];
  judged["conflicts among three units"] += scenario.units.size() == 3 ? 1 : 0;
  judged["conflicts without a horizon"] += scenario.lastTick ? 0 : 1;
  judged["conflicts with a door"] += scenario.doors.empty() ? 0 : 1;
  judged["conflicts with a moment"] += withRules(scenario, conflict).moments.empty() ? 0 : 1;
  if (!explanation.minimal) return;
  for (const int rule : conflict) {
    std::vector<int> rest = conflict;
    std::erase(rest, rule);
    EXPECT_TRUE(canHold(scenario, rest)) << "The conflict does not need rule " << rule;
  }
  ++judged["minimal conflicts"];
  judged["minimal conflicts of several rules"] += conflict.size() > 1 ? 1 : 0;
}

void judgeFixes(const Scenario& scenario, const Explanation& explanation, Judged& judged) {
  for (const Fix& fix : explanation.fixes) {
    SCOPED_TRACE(fix.summary);
    const Scenario fixed = parsed(fix.document.text);
    EXPECT_TRUE(checkPlan(fixed, fix.plan).valid);
    EXPECT_TRUE(hasPlan(fixed, fix.plan.lastTick));
    ++judged["fixes of the kind " + fix.kind];
  }
  EXPECT_FALSE(explanation.fixes.empty());
  if (!explanation.minimal || !canHold(scenario, {}, kLongestRefuted)) return;
  ASSERT_TRUE(explanation.closest);
  const Report closest = checkPlan(scenario, *explanation.closest);
  EXPECT_TRUE(closest.faults.empty());
  EXPECT_FALSE(closest.valid);
  ++judged["closest plans"];
}

/// Adds rules that can each hold alone, so that any conflict needs several.
std::string withPlausibleRules(RandomScenes& scenes, const std::string& stage, int rules) {
  std::string text = stage;
  for (int tries = 0; tries < 40 && rules > 0; ++tries) {
    const std::string rule = scenes.rule();
    const std::optional<Scenario> alone = readScenario(stage + rule).scenario;
    if (!alone || !hasPlan(*alone, 0)) continue;
    text += rule;
    --rules;
  }
  return text;
}

TEST(ExplainProperty, ConflictsAndFixesStandUpToTheExhaustiveSearch) {
  Judged judged;
  for (int seed = 0; seed < seeds(300) && !testing::Test::HasFailure(); ++seed) {
    RandomScenes scenes(
        seed, seed % 2 == 0 ? RandomScenes::Size{3, 3, 2, 2, 1} : RandomScenes::Size{6, 4, 3, 5, 2});
    std::string text = seed % 3 == 0 ? scenes.withRules(scenes.stage(), 2 + seed % 4)
                                     : withPlausibleRules(scenes, scenes.stage(), 5 + seed % 4);
    if (seed % 5 == 0) text.insert(text.find("horizon"), "// ");
    const Scenario scenario = parsed(text);
    if (planScenario(scenario, {.work = 10'000'000}).status != Status::Infeasible) continue;
    SCOPED_TRACE(text);
    const Explanation explanation = explain(documentOf(text, scenario));
    judgeConflict(scenario, explanation, judged);
    judgeFixes(scenario, explanation, judged);
  }
  for (const char* kind : {"conflicts among three units", "conflicts without a horizon",
                           "conflicts with a door", "minimal conflicts of several rules",
                           "fixes of the kind distance", "fixes of the kind time", "closest plans"}) {
    EXPECT_GE(judged[kind], seeds(14)) << kind;
  }
}

TEST(ExplainProperty, EveryStoryWithoutAPlanGetsAFix) {
  int explained = 0;
  for (int seed = 0; seed < seeds(200); ++seed) {
    const std::string text = seed % 2 == 0 ? randomStory(seed) : randomSqueeze(seed);
    const Scenario scenario = parsed(text);
    if (planScenario(scenario).status != Status::Infeasible) continue;
    const Explanation explanation = explain(documentOf(text, scenario));
    EXPECT_TRUE(explanation.minimal && explanation.finished && !explanation.fixes.empty()) << text;
    for (const Fix& fix : explanation.fixes) {
      EXPECT_TRUE(checkPlan(parsed(fix.document.text), fix.plan).valid) << text;
    }
    ++explained;
  }
  EXPECT_GT(explained, seeds(50));
}

TEST(SoftRuleProperty, NoSubsetKeepsMoreWeightThanAPlanThatSaysSo) {
  constexpr int kRules = 6;
  int withLosses = 0;
  for (int seed = 0; seed < seeds(200) && !testing::Test::HasFailure(); ++seed) {
    RandomScenes scenes(seed, {5, 3, 2, 4, 2});
    const std::string text = scenes.withRules(scenes.stage(), kRules);
    const Scenario required = parsed(text);
    if (!required.moments.empty() || !canHold(required, {})) continue;
    SCOPED_TRACE(text);
    Scenario soft = required;
    const auto weightOf = [](int rule) { return 2 + rule % 3; };
    for (int rule = 0; rule < kRules; ++rule) soft.rules[rule].weight = weightOf(rule);
    const Answer answer = planScenario(soft);
    const Report report = checkPlan(soft, answer.plan);
    ASSERT_TRUE(report.valid);
    EXPECT_TRUE(answer.keepsMost);
    int kept = 0;
    for (int rule = 0; rule < kRules; ++rule) kept += report.rules[rule].held ? weightOf(rule) : 0;
    bool lost = false;
    for (unsigned subset = 0; subset < 1U << kRules; ++subset) {
      std::vector<int> rules;
      int weight = 0;
      for (int rule = 0; rule < kRules; ++rule) {
        if ((subset >> rule & 1) == 0) continue;
        rules.push_back(rule);
        weight += weightOf(rule);
      }
      if (weight <= kept) continue;
      EXPECT_FALSE(canHold(required, rules)) << testing::PrintToString(rules) << " weigh more than " << kept;
      lost = true;
    }
    withLosses += lost ? 1 : 0;
  }
  EXPECT_GT(withLosses, seeds(20));
}

}  // namespace
}  // namespace pincer::test
