#include "planner/judging/slack.hpp"

#include <gmock/gmock.h>

#include "service/slack_report.hpp"
#include "support/exhaustive_search.hpp"
#include "support/random_scenes.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

std::vector<std::string> slackIn(const std::string& text) {
  const Scenario scenario = parsed(text);
  std::vector<std::string> summaries;
  for (const RuleSlack& slack : slackOf(scenario, planScenario(scenario).plan).rules) {
    summaries.push_back(summaryOf(scenario, scenario.rules[summaries.size()], slack));
  }
  return summaries;
}

TEST(Slack, SaysHowMuchSoonerNearerOrFurther) {
  const std::string row = openMap(9, 1) + "unit a 0,0\n";
  EXPECT_THAT(slackIn(row + "a: reach 8,0 distance[0,3] time[0,7]"),
              testing::ElementsAre("Could be 2 sooner: by time 5. Could be 2 nearer: within 1."));
  EXPECT_THAT(slackIn(row + "a: reach 4,0 for 1 as stop\na: reach 6,0 time[0,2] after stop"),
              testing::ElementsAre("Could be met by time 5 at best.", "Cannot be sooner."));
  EXPECT_THAT(slackIn(row + "a: avoid 8,0\na: reach 4,0 time end\na: reach 7,0 time[0,1] optional"),
              testing::ElementsAre("Could be 3 further: at least 4 away.",
                                   "It has no time or distance to tighten.", "Not kept by this plan."));
  EXPECT_THAT(
      slackIn(mapOf(".#./...") + "horizon 3\nunit a 0,0\na: monitor 2,0 walk[0,3] time[2,3]"),
      testing::ElementsAre("Could be 1 sooner: from time 1. Could be 1 nearer on foot: within 2 steps."));
}

TEST(Slack, SaysWhatStayedUndecided) {
  const Scenario scenario = parsed(openMap(9, 1) + "unit a 0,0\na: reach 4,0 time[0,7]");
  EXPECT_EQ(sentenceOf(scenario, scenario.rules[0], Margin{.given = 7, .best = 5}),
            "Could be 2 sooner: by time 5; more is undecided.");
  EXPECT_EQ(sentenceOf(scenario, scenario.rules[0], Margin{.given = 7, .best = 7}),
            "Whether it could be sooner is undecided.");
  const Slack cut = slackOf(scenario, planScenario(scenario).plan, {.work = 1});
  EXPECT_TRUE(cut.rules.empty() && !cut.finished);
}

TEST(Slack, IsTheSameHoweverItIsSliced) {
  const Scenario scenario = parsed(fileText("scenarios/villager-and-guard.pincer"));
  const Plan plan = planScenario(scenario).plan;
  SlackJob job(scenario, plan, {});
  int slices = 1;
  while (!job.advance(1000)) ++slices;
  EXPECT_GT(slices, 10);
  EXPECT_EQ(slackJson(scenario, job.slack()), slackJson(scenario, slackOf(scenario, plan)));
}

/// With the margin's number at its best, and then so many steps tighter.
Scenario tightened(Scenario scenario, int index, const Margin& margin, int steps) {
  Rule& rule = scenario.rules[index];
  if (margin.kind == Margin::Kind::Sooner) {
    const Rational time(margin.best.floorTimes(scenario.rate) - steps, scenario.rate);
    (rule.sometime() ? rule.time.max.emplace() : rule.time.min) = time;
    return scenario;
  }
  const int parts = margin.onFoot ? 1 : 2;
  Range& range =
      margin.onFoot ? rule.conditions.edit<WalkingDistance>().range : rule.conditions.edit<Distance>().range;
  if (margin.kind == Margin::Kind::Nearer) range.max = Rational(margin.best.ceilTimes(parts) - steps, parts);
  if (margin.kind == Margin::Kind::Further) {
    range.min = Rational(margin.best.floorTimes(parts) + steps, parts);
  }
  return scenario;
}

TEST(Slack, StandsUpToTheExhaustiveSearch) {
  int proofs = 0;
  for (int seed = 0; seed < seeds(120); ++seed) {
    RandomScenes scenes(seed, {4, 3, 2, 4, 1});
    const std::string text = scenes.withRules(scenes.stage(), 2);
    const Scenario scenario = parsed(text);
    const Answer answer = planScenario(scenario);
    if (answer.status != Status::Solved) continue;
    const Slack slack = slackOf(scenario, answer.plan);
    for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
      if (scenario.rules[rule].terrain()) continue;
      for (const Margin& margin : slack.rules.at(rule).margins) {
        if (margin.given != margin.best) {
          EXPECT_TRUE(planByExhaustiveSearch(tightened(scenario, rule, margin, 0), 0)) << text;
        }
        if (margin.beyond != Margin::Beyond::NoPlan ||
            (margin.given == margin.best && !margin.best.isWhole())) {
          continue;
        }
        EXPECT_FALSE(planByExhaustiveSearch(tightened(scenario, rule, margin, 1), 0)) << text;
        ++proofs;
      }
    }
  }
  EXPECT_GT(proofs, seeds(10));
}

}  // namespace
}  // namespace pincer::test
