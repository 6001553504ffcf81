// The classroom with sight, patrols and cues.
#include <gmock/gmock.h>

#include "classroom/challenges/judging.hpp"
#include "classroom/lessons/lesson_task.hpp"
#include "classroom/traces/tracing.hpp"
#include "support/scenes.hpp"

namespace pincer::classroom {
namespace {

using test::mapOf;
using test::parsed;
using testing::HasSubstr;

/// The first finding, or nothing if the attempt is valid.
std::string faultOf(const std::string& text, const std::string& paths) {
  const Scenario scenario = parsed(text);
  const Judgement judgement = judge(scenario, readAttempt(scenario, "attempt 1\n" + paths));
  EXPECT_TRUE(judgement.decided);
  return judgement.report.valid ? "" : judgement.findings.at(0).sentence;
}

std::string sweptYard() {
  return mapOf(".../~~~/#.#") +
         "unit thief 0,0\nunit camera 1,2 cone 30 route look 0 wait 1 look 180 wait 1 loop\n" +
         "group guards camera\nthief: reach 2,0\n";
}

std::string lockedRoom() {
  return mapOf(".%...") +
         "door vault 3,0 closed until unlock\nunit a 1,0\na: reach 0,0 for 1 as unlock\na: reach 4,0\n";
}

TEST(StealthChallenge, AStudentHasToWaitForTheCamera) {
  const std::string text = sweptYard() + "thief: hide from guards";
  EXPECT_EQ(faultOf(text, "2,0"), "At time 1, “thief hides from guards” breaks: camera sees thief.");
  EXPECT_EQ(faultOf(text, "wait 2,0"), "");
}

TEST(StealthChallenge, APatrolWalksOnAfterTheLastMove) {
  const std::string text = mapOf("....../......") + "unit a 0,0 sight 2\nunit g 5,1 route 1,1 loop\n";
  EXPECT_EQ(faultOf(text + "a: spot g time[9,inf]", "-"), "");
  EXPECT_THAT(faultOf(text + "a: intercept g", "-"), HasSubstr("never meets it"));
}

TEST(StealthChallenge, ADoorOpensOnlyAfterItsMoment) {
  EXPECT_EQ(faultOf(lockedRoom(), "0,0 wait 4,0"), "");
  EXPECT_THAT(faultOf(lockedRoom(), "4,0 0,0 wait"), HasSubstr("vault"));
  // Brush takes one beat, like floor.
  EXPECT_EQ(faultOf(lockedRoom() + "a: reach 4,0 time[0,6]", "0,0 wait 4,0"), "");
}

TEST(StealthChallenge, MomentsAreChosenForUntilAndForSeveralAfter) {
  const std::string text =
      mapOf("..../....") + "unit a 0,0\nunit b 0,1\nb: reach 0,1 as ready\na: reach 3,0 as there\n";
  EXPECT_EQ(faultOf(text + "a: reach 2,0 until ready", "3,0\n-"), "");
  EXPECT_EQ(faultOf(text + "b: reach 1,1 time[0,1] after ready, there", "3,0\nwait wait wait 1,1"), "");
  EXPECT_NE(faultOf(text + "b: reach 1,1 after ready, there", "3,0\n1,1 2,1"), "");
}

TEST(StealthLesson, ATaskChecksSightAndKeepsTheGuardsAsTheyWere) {
  const auto shortfall = [](const std::string& text) {
    return shortfallOf(parsed(sweptYard()), text, "thief: hide from guards\n",
                       planScenario(parsed(text)).plan);
  };
  const auto swapped = [](const std::string& from, const std::string& to) {
    std::string text = sweptYard();
    return text.replace(text.find(from), from.size(), to);
  };
  EXPECT_THAT(shortfall(sweptYard()), HasSubstr("camera sees thief at time 1."));
  EXPECT_EQ(shortfall(sweptYard() + "thief: hide from camera"), "");
  EXPECT_EQ(shortfall(swapped("cone 30", "cone 30 sight 1")), "Leave the units as they were.");
  EXPECT_EQ(shortfall(swapped("guards camera", "guards thief")), "Leave the groups as they were.");
}

TEST(StealthTraces, HonourAWordOrNameIt) {
  const Scenario yard = parsed(sweptYard() + "thief: hide from guards");
  EXPECT_THAT(traceOf(yard, {"astar"}).note, HasSubstr("ignores who sees whom"));
  EXPECT_THAT(traceOf(yard, {"sets"}).steps.captions,
              testing::Contains(HasSubstr("“thief hides from guards” leaves")));
  const Scenario room = parsed(lockedRoom());
  EXPECT_THAT(traceOf(room, {"bfs"}).note, HasSubstr("stays shut"));
  EXPECT_THAT(traceOf(room, {"sets"}).steps.captions.back(), HasSubstr("The plan costs 6."));
}

}  // namespace
}  // namespace pincer::classroom
