#include <gmock/gmock.h>

#include "planner/chapters.hpp"
#include "scenario/parts.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

Answer solved(const std::string& text) {
  Answer answer = planScenario(parsed(text));
  EXPECT_EQ(answer.status, Status::Solved) << answer.reason;
  return answer;
}

Status statusOf(const std::string& text) {
  return planScenario(parsed(text)).status;
}

int turnsOf(Path path) {
  path.erase(std::ranges::unique(path).begin(), path.end());
  int turns = 0;
  for (std::size_t at = 2; at < path.size(); ++at) {
    turns += path[at] - path[at - 1] != path[at - 1] - path[at - 2] ? 1 : 0;
  }
  return turns;
}

TEST(Planner, LeavesAloneAUnitThatNeedNotMove) {
  const Answer answer =
      solved(openMap(9, 9) + "horizon 8\nunit a 4,4\nunit m 4,5 route 4,8\na: escape m distance[4,inf]");
  EXPECT_EQ(answer.report.steps, 0);
}

TEST(Planner, WaitsForAStretchToComeByItself) {
  const Answer answer = solved(
      openMap(9, 9) + "horizon 8\nunit a 4,4\nunit m 4,5 route 4,8\na: escape m distance[4,inf] for 2");
  EXPECT_EQ(answer.report.steps, 0);
}

TEST(Planner, GoesStraightAndAtOnce) {
  for (const char* moves : {"moves 4\n", "moves 8\n"}) {
    const Answer answer = solved(openMap(12, 7) + moves + "horizon 30\nunit a 0,1\na: reach 11,5 time end");
    EXPECT_EQ(turnsOf(answer.plan.paths[0]), 1) << moves;
    EXPECT_EQ(answer.report.cost, answer.report.steps) << moves;
  }
}

TEST(Planner, SpendsSpareTimeAtTheWaypoint) {
  const Answer answer =
      solved(openMap(5, 1) + "horizon 7\nunit a 0,0\na: reach 2,0 time[5,5]\na: reach 4,0 time end");
  EXPECT_EQ(answer.plan.paths[0], pathOf("0,0 1,0 2,0 2,0 2,0 2,0 3,0 4,0"));
}

TEST(Planner, WalksAroundSlowGroundOnlyWhenThatIsSooner) {
  EXPECT_EQ(solved(mapOf(".9./...") + "unit a 0,0\na: reach 2,0").report.steps, 4);
  EXPECT_EQ(solved(mapOf(".2./...") + "unit a 0,0\na: reach 2,0").report.steps, 2);
}

TEST(Planner, RunsErrandsInTheBestOrder) {
  const Answer answer = solved(openMap(11, 1) + "unit a 4,0\na: reach 10,0\na: reach 5,0\na: reach 2,0");
  EXPECT_EQ(answer.report.steps, 10);
}

TEST(Planner, RunsMoreErrandsThanOneWalkCanWeigh) {
  std::string text = openMap(12, 12) + "unit a 0,0\n";
  for (int stop = 1; stop < 12; ++stop) {
    text += "a: reach " + std::to_string(stop) + "," + std::to_string(stop * 5 % 12) + "\n";
  }
  EXPECT_EQ(needlessSteps(parsed(text), solved(text).plan), "");
}

TEST(Planner, CrossesTheSeamsOfAWideMap) {
  EXPECT_EQ(
      solved(openMap(200, 3) + "moves 8\nunit a 199,0\nunit b 0,2\na: reach 0,0\nb: reach 199,2").report.cost,
      398);
}

TEST(Planner, EndsAPlanWithoutAHorizonWhenAllIsDone) {
  EXPECT_EQ(solved(openMap(9, 1) + "unit a 0,0\na: reach 3,0 time end").plan.lastTick, 3);
  EXPECT_EQ(solved(openMap(9, 1) + "unit a 0,0\na: reach 3,0 for 2").plan.lastTick, 5);
  EXPECT_EQ(solved(openMap(9, 1) + "unit a 0,0\na: reach 3,0 time[0,7]").plan.lastTick, 7);
  EXPECT_EQ(solved(openMap(9, 2) + "unit a 0,0\nunit m 0,1 route 6,1 wait 9\na: reach 3,0").plan.lastTick, 6);
}

TEST(Planner, FindsTheOnlyLengthsAtWhichADoorIsOpen) {
  const Answer answer =
      solved(mapOf("...") + "door d 2,0 closed [0,4] [6,inf]\nunit a 0,0\na: reach d time end");
  EXPECT_EQ(answer.plan.lastTick, 5);
}

TEST(Planner, FindsTheLengthsThatAMomentAtTheEndAllows) {
  EXPECT_EQ(solved(mapOf("..") + "unit a 0,0\na: reach 1,0 time[0,3] as m\na: reach 1,0 time end as m")
                .plan.lastTick,
            3);
}

TEST(Planner, CrossesALargeMapWithoutAHorizon) {
  EXPECT_EQ(solved(openMap(400, 400) + "unit a 0,0\na: reach 399,399").report.steps, 798);
}

TEST(Planner, ProvesWhatNoLengthCanMend) {
  const std::string stage = mapOf(".....") + "unit a 0,0\n";
  for (const char* rest :
       {"a: reach 4,0 time[0,3]", "a: avoid 2,0\na: reach 4,0", "door d 2,0 closed [0,inf]\na: reach 4,0",
        "unit b 2,0 speed 0\na: reach 4,0", "unit b 2,0\na: reach 4,0",
        "unit b 2,0\na: intercept b direction[90,90]", "unit b 4,0\na, b: reach 2,0 time end",
        "a: reach 4,0 time end\na: stay 0,0 time[3,inf]", "unit b 4,0\na: escape b distance[5,inf]"}) {
    EXPECT_EQ(statusOf(stage + rest), Status::Infeasible) << rest;
  }
}

TEST(Planner, KeepsTheHeavierOfTwoSoftRulesThatClash) {
  const Answer answer =
      solved(openMap(5, 1) + "horizon 2\nunit a 2,0\na: reach 0,0 optional 2\na: reach 4,0 optional 3");
  EXPECT_FALSE(answer.report.rules[0].held);
  EXPECT_TRUE(answer.report.rules[1].held);
}

TEST(Planner, SaysUnknownWhenItsBudgetEnds) {
  const Answer answer = planScenario(parsed(fileText("tests/corpus/squad/000-u8.pincer")), {.work = 1000});
  EXPECT_EQ(answer.status, Status::Unknown);
  EXPECT_THAT(answer.reason, HasSubstr("budget"));
}

TEST(Planner, StopsWhenToldTo) {
  int calls = 0;
  const Answer answer = planScenario(parsed(fileText("tests/corpus/squad/019-u48.pincer")),
                                     {.keepGoing = [&](std::int64_t) { return ++calls < 2; }});
  EXPECT_EQ(answer.status, Status::Unknown);
  EXPECT_EQ(calls, 2);
}

TEST(Planner, DeclinesWhatWouldNotFitInMemory) {
  const Answer answer =
      planScenario(parsed(openMap(200, 200) + "unit a 0,0\nunit b 9,9\na: intercept b time[900000,900000]"));
  EXPECT_EQ(answer.status, Status::Unknown);
  EXPECT_THAT(answer.reason, HasSubstr("memory"));
}

TEST(Planner, HasUnitsQueueForTheCellsBesideAnother) {
  std::string text = openMap(12, 12) + "unit king 0,0 speed 0\n";
  std::string guests = "group guests";
  for (int guest = 0; guest < 10; ++guest) {
    text += "unit g" + std::to_string(guest) + ' ' + std::to_string(2 + guest) + ",2\n";
    guests += " g" + std::to_string(guest);
  }
  const Scenario scenario = parsed(text + guests + "\nguests: intercept king for 5 time[0,45]");
  EXPECT_EQ(planScenario(scenario, {.work = 100'000'000}).status, Status::Solved);
}

TEST(Planner, TellsALongStoryOfTiedUnitsInChapters) {
  std::string text =
      mapOf("..2...../..##..../........") +
      "door d 4,2 closed [1,2] every 5\nunit a 0,0 speed 2\n"
      "unit b 0,1\nunit cart 7,0 route 7,2\na, b: together distance[0,3]\nb: reach 1,2 as m0\n";
  for (int moment = 1; moment < 12; ++moment) {
    text += std::string(moment % 3 == 0 ? "b" : "a") + ": reach " + (moment % 2 == 0 ? "2,0" : "5,2") +
            " for 1 time[2,inf] as m" + std::to_string(moment) + " after m" + std::to_string(moment - 1) +
            '\n';
  }
  const Scenario scenario = parsed(text + "a: avoid 0,0 after m5\nb: reach 0,2\na: reach 6,0 time end");
  Budget budget;
  tactical::Context context(scenario, budget);
  EXPECT_TRUE(checkPlan(scenario, planInChapters(context, allRulesOf(scenario)).get().value()).valid);
}

TEST(Planner, PaysLittleForAFarHorizon) {
  const Answer answer =
      planScenario(parsed(openMap(500, 500) + "horizon 90000\nunit a 0,0\na: reach 9,9 time end"));
  EXPECT_EQ(answer.report.cost, 18);
}

TEST(Planner, PlansAMapWithNobodyOnIt) {
  EXPECT_EQ(solved(mapOf("#") + "horizon 2").plan.lastTick, 2);
}

}  // namespace
}  // namespace pincer::test
