#include "scenario/pins.hpp"

#include <gmock/gmock.h>

#include "editor/desk.hpp"
#include "planner/explain/explain.hpp"
#include "planner/replanning/holding.hpp"
#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "service/simulation.hpp"
#include "support/random_scenes.hpp"
#include "support/random_watches.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

TEST(Pins, AreWrittenAsLegsAndWaitsInBeats) {
  Scenario scenario = parsed(mapOf("..3./....") + "unit a 0,0 speed 2\nunit b 0,1");
  pin(scenario, 0, pathOf("0,0 0,0 1,0 2,0 2,0 2,0 3,0 3,0 3,0 3,1 3,1"));
  pin(scenario, 1, pathOf("0,1 0,1"));
  EXPECT_THAT(writeScenario(scenario),
              HasSubstr("unit a 0,0 speed 2 pinned route wait 0.5 3,0 wait 1 3,1\nunit b 0,1 pinned\n"));
}

TEST(Pins, TheWordIsNotReservedAndTakesNoLoop) {
  EXPECT_TRUE(parsed(openMap(3, 1) + "unit pinned 0,0 route 2,0 pinned\npinned: reach 1,0").units[0].pinned);
  const Reading reading = readScenario(openMap(3, 1) + "unit a 0,0 pinned route 2,0 loop");
  ASSERT_FALSE(reading.scenario);
  EXPECT_THAT(reading.diagnostics[0].cause, HasSubstr("cannot be a loop"));
  EXPECT_EQ(reading.diagnostics[0].where.column, 29);
}

TEST(Pins, NeverSpoilThePlanThatTheyKeep) {
  int pinned = 0;
  for (int seed = 0; seed < seeds(400); ++seed) {
    RandomScenes scenes(seed, {6, 5, 4, 6, 3});
    Scenario scenario = parsed(seed % 2 == 0 ? scenes.withRules(scenes.stage(), 2)
                                             : randomWatch(seed, {7, 5, 2, 1, 2, seed % 4 / 2 * 8}));
    for (const int unit : replanning::movableUnits(scenario)) scenario.units[unit].cone = 30;
    const Answer answer = planScenario(scenario, {.work = 5'000'000});
    if (answer.status != Status::Solved) continue;
    const std::string text = writeScenario(replanning::holding(scenario, answer.plan.paths, {}));
    const Scenario held = parsed(text);
    ASSERT_TRUE(checkPlan(held, answer.plan).valid) << text;
    ASSERT_EQ(planScenario(held).status, Status::Solved) << text;
    pinned += answer.report.steps > 0 ? 1 : 0;
  }
  EXPECT_GT(pinned, seeds(25));
}

TEST(Pins, LeaveAUnitItsSightAndItsFirstFacing) {
  const std::string stage = openMap(5, 3) + "unit a 2,1 cone 30 pinned route wait 1 3,1\n";
  for (const char* rule :
       {"a: watch 0,1", "unit b 2,0 speed 0\nb: follow a distance[0,9] side[0,0] time[0,0]"}) {
    EXPECT_EQ(planScenario(parsed(stage + rule)).status, Status::Solved) << rule;
    EXPECT_TRUE(simulate(parsed(stage + rule)).report.rules.at(0).held) << rule;
  }
}

Explanation explanationOf(const std::string& text) {
  return explain(documentOf(text, parsed(text)));
}

TEST(Pins, AConflictThatTheyCauseSaysSoAndOffersToUnpin) {
  const std::string stage = openMap(5, 3) + "unit a 0,0 pinned route 4,0\nunit b 0,2 pinned route 4,2\n";
  const Explanation one = explanationOf(stage + "b: avoid 2,2");
  EXPECT_THAT(one.reason.text, HasSubstr("A pin causes this: there is a plan if you unpin b."));
  EXPECT_EQ(one.fixes.at(0).summary, "Unpin b");
  EXPECT_THAT(one.fixes[0].document.text, HasSubstr("unit b 0,2\n"));
  EXPECT_EQ(explanationOf(stage + "area west rect 0,0 1,2\na, b: stay west").fixes.at(0).summary,
            "Unpin a and b");
  EXPECT_EQ(explanationOf(stage + "door d 2,0 closed [2,2]").fixes.at(0).summary, "Unpin a");
  EXPECT_THAT(explanationOf(stage + "b: reach 4,0 by 1").reason.text, testing::Not(HasSubstr("pin causes")));
}

TEST(Pins, AreSetAndTakenOutByPointing) {
  const std::string rules = "; a: reach 3,0";
  Desk desk(openMap(4, 2) + "unit a 0,0\na: reach 3,0\n");
  desk.click({0, 0});
  desk.run("edit.pin");
  EXPECT_THAT(desk.notice(), HasSubstr("no plan yet"));
  const auto pinAgain = [&] {
    desk.editor.workspace.showAnswer(planScenario(desk.editor.workspace.scenario()).plan);
    desk.enter("Pin path");
    EXPECT_EQ(desk.said(), "unit a 0,0 pinned route 3,0" + rules);
  };
  pinAgain();
  desk.run("edit.pin");
  EXPECT_EQ(desk.said(), "unit a 0,0" + rules);
  pinAgain();
  desk.enter("Name", "b");
  desk.enter("Name", "a");
  EXPECT_EQ(desk.said(), "unit a 0,0 pinned route 3,0" + rules);
  desk.run("arrow.Down");
  EXPECT_EQ(desk.said(), "unit a 0,1" + rules);
  EXPECT_EQ(desk.notice(), "a is no longer pinned.");
}

}  // namespace
}  // namespace pincer::test
