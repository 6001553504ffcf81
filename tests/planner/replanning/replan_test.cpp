#include <gmock/gmock.h>

#include "scenario/link.hpp"
#include "service/sharing.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

Answer replanned(const std::string& before, const Plan& plan, const std::string& after) {
  const Scenario earlier = parsed(before);
  return planScenario(parsed(after), {.precedent = Precedent{earlier, plan}});
}

std::string room() {
  return openMap(5, 3) + "horizon 4\nunit a 0,0\na: reach 2,2\n";
}

/// As cheap as any, but not the planner's own choice.
Path staircase() {
  return pathOf("0,0 1,0 1,1 2,1 2,2");
}

TEST(Replan, KeepsThePathOfAnUntouchedUnit) {
  const Answer answer = replanned(room(), {4, {staircase()}}, "unit b 4,0\nb: reach 4,2\n" + room());
  EXPECT_EQ(answer.plan.paths.at(1), staircase());
  EXPECT_NE(planScenario(parsed(room())).plan.paths[0], staircase());
}

TEST(Replan, MovesAnUntouchedUnitWhenItMust) {
  const Answer answer = replanned(room(), {4, {staircase()}}, room() + "unit b 1,1 speed 0");
  EXPECT_EQ(answer.status, Status::Solved);
}

TEST(Replan, DropsTheStepsOfARemovedRule) {
  EXPECT_EQ(replanned(room(), {4, {staircase()}}, openMap(5, 3) + "horizon 4\nunit a 0,0").report.steps, 0);
}

TEST(Replan, LeavesTheRestOfASquadSceneAlone) {
  const std::string text = fileText("tests/corpus/squad/000-u8.pincer");
  const Plan plan = planScenario(parsed(text)).plan;
  std::string moved = text;
  moved.replace(moved.find("t1a 31,55"), 9, "t1a 31,54");
  const Answer answer = replanned(text, plan, moved);
  ASSERT_EQ(answer.status, Status::Solved);
  for (const int unit : {1, 2}) EXPECT_EQ(answer.plan.paths[unit], plan.paths[unit]) << unit;
}

TEST(Replan, ALinkCarriesThePlanOnlyWhenTheTextWouldNotGiveIt) {
  const Scenario scenario = parsed(room());
  EXPECT_FALSE(answerInLink(scenario, linkFor(room(), planScenario(scenario))));
  const std::string link = linkFor(room(), replanned(room(), {4, {staircase()}}, room()));
  EXPECT_EQ(decodeLink(link), room());
  EXPECT_EQ(answerInLink(scenario, link).value().plan.paths[0], staircase());
  EXPECT_THROW(answerInLink(scenario, link.substr(0, link.size() - 3)), LinkError);
  for (const char* steps : {"4\n4444", "4\n57", "4\n5x57", "nonsense"}) {
    EXPECT_THROW(answerInLink(scenario, encodeLink(room(), steps)), LinkError) << steps;
  }
}

}  // namespace
}  // namespace pincer::test
