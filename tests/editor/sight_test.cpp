// What the stage shows of sight, patrols and cues.
#include "editor/sight.hpp"

#include <gmock/gmock.h>

#include "editor/live_desk.hpp"
#include "editor/rule_geometry.hpp"
#include "editor/rule_zone.hpp"
#include "editor/windows.hpp"
#include "grid/spans.hpp"
#include "support/scenes.hpp"

namespace pincer::editor {
namespace {

using test::Desk;
using test::mapOf;
using test::openMap;
using testing::ElementsAre;

/// Row by row, with x for each of the cells.
std::string pictureOf(const std::vector<Span>& spans, const Map& map) {
  std::string rows;
  for (int y = 0; y < map.height; ++y) {
    if (y > 0) rows += '/';
    for (int x = 0; x < map.width; ++x) rows += covers(spans, {x, y}) ? 'x' : '.';
  }
  return rows;
}

std::string coneAt(const Workspace& workspace, int unit, int tick) {
  return pictureOf(Cones().of(workspace, unit, tick), workspace.scenario().map);
}

Workspace& planned(Desk& desk) {
  Workspace& workspace = desk.editor.workspace;
  workspace.showAnswer(planScenario(workspace.scenario()).plan);
  EXPECT_TRUE(workspace.scene().planned());
  return workspace;
}

TEST(StageSight, AConeCrossesWaterButNotWallsOrBrush) {
  const Desk desk(mapOf("..~.#./..%.../......") +
                  "unit g 0,0 cone 1 facing 90 route\nunit h 0,1 cone 1 facing 90 route\n");
  EXPECT_EQ(coneAt(desk.editor.workspace, 0, 0), "xxxx../....../......");
  EXPECT_EQ(coneAt(desk.editor.workspace, 1, 0), "....../xx..../......");
}

TEST(StageSight, WithoutAPlanAPatrolGoesRoundAsFarAsTheAxis) {
  const Desk desk(openMap(6, 1) + "unit g 0,0 sight 1 cone 90 route 4,0 look 0 wait 2 loop\n");
  const Scene& scene = desk.editor.workspace.scene();
  EXPECT_EQ(scene.axisEnd(), 12);
  EXPECT_EQ(scene.walk(0).at(12), (Cell{2, 0}));
  EXPECT_THAT((std::array{scene.facingAt(0, 4), scene.facingAt(0, 5), scene.facingAt(0, 7)}),
              ElementsAre(90, 0, 270));
  EXPECT_EQ(coneAt(desk.editor.workspace, 0, 7), "..xx..");
}

TEST(StageSight, WithoutRulesAPatrolStillPlaysOneRound) {
  Desk desk(openMap(6, 1) + "unit g 0,0 route 4,0 loop\n");
  const Workspace& workspace = planned(desk);
  EXPECT_EQ(workspace.playback.lastTick(), 8);
  EXPECT_EQ(workspace.scene().walk(0).at(5), (Cell{3, 0}));
}

TEST(StageSight, AUnitTurnsTheShortWayRound) {
  Desk desk(openMap(1, 1) + "unit g 0,0 route look 350 wait 1 look 10 wait 1 loop\n");
  Workspace& workspace = desk.editor.workspace;
  workspace.playback.scrub(1.25);
  EXPECT_EQ(workspace.scene().facingOf(0, workspace.playback), 360);
}

TEST(StageSight, ADoorOpensAfterItsMomentAndLetsSightThrough) {
  Desk desk(openMap(6, 1) + "door d 3,0 closed until cue\nunit g 5,0 sight 3 speed 0\nunit a 0,0\n" +
            "a: reach 1,0 time[2,2] as cue\na: reach 0,0 after cue\n");
  EXPECT_TRUE(desk.editor.workspace.shut(0, 7));
  const Workspace& workspace = planned(desk);
  EXPECT_TRUE(workspace.shut(0, 2));
  EXPECT_FALSE(workspace.shut(0, 3));
  EXPECT_EQ(coneAt(workspace, 0, 2), "...xxx");
  EXPECT_EQ(coneAt(workspace, 0, 3), "..xxxx");
}

TEST(StageSight, AWindowCountsFromTheLaterMomentAndEndsBeforeItsOwn) {
  Desk desk(openMap(9, 2) + "unit a 0,0\nunit b 0,1\na: reach 1,0 time[1,1] as one\n" +
            "a: reach 3,0 time[3,3] as two\na: reach 7,0 time[7,7] as three\n" +
            "b: avoid 8,1 after one, two until three\n");
  const Workspace& workspace = planned(desk);
  EXPECT_EQ(ticksOf(workspace.scene(), workspace.scenario().rules[3]), (TickRange{3, 6}));
}

TEST(StageSight, ABrokenRuleSaysWhoSeesWhomAndWhen) {
  Desk desk(openMap(5, 1) + "unit guard 0,0 sight 2 speed 0\nunit thief 4,0\nthief: hide from guard\n");
  Workspace& workspace = desk.editor.workspace;
  workspace.showAnswer(test::planOf({"0,0 0,0 0,0", "4,0 3,0 2,0"}), Leniency::Rules);
  EXPECT_EQ(breachCaption(workspace.scenario(), *workspace.scene().verdict(0)), "guard sees thief at 2");
  workspace.visit({Item::Kind::Rule, 0});
  EXPECT_EQ(formOf(workspace).note, "guard sees thief at 2.");
  const Rule& rule = workspace.scenario().rules[0];
  EXPECT_THAT(sightingsAt(workspace, rule, 1), testing::IsEmpty());
  EXPECT_THAT(sightingsAt(workspace, rule, 2), ElementsAre(SightLine{{0, 0}, {2, 0}, 0, 1, true}));

  workspace.markSight({{0, 0}, {1, 0}}, 1);
  EXPECT_TRUE(workspace.showsTroubleLine());
  workspace.playback.step(1);
  EXPECT_FALSE(workspace.showsTroubleLine());
}

TEST(StageSight, OnlyUnitsWhoseSightMattersHaveCones) {
  const Scenario scenario = test::parsed(
      openMap(6, 1) + "unit a 0,0\nunit b 1,0 route\nunit c 2,0 cone 90 speed 0\nunit d 3,0 sight 2\n" +
      "unit e 4,0 cone 90\na: hide from b\na: watch d\n");
  EXPECT_THAT(gazesOf(scenario),
              ElementsAre(Gaze::Idle, Gaze::Threat, Gaze::Threat, Gaze::Lookout, Gaze::None));
  EXPECT_EQ(gazesOf(scenario, true)[4], Gaze::Lookout);
  EXPECT_FALSE(facingMatters(test::parsed(openMap(2, 1) + "unit a 0,0 route 1,0 loop\n")));
}

TEST(StageSight, AZoneGoesRoundWallsAndHeedsSight) {
  const Desk desk(mapOf(".#../.#../....") + "unit a 3,2\nunit b 0,0\na: follow b walk[0,3]\na: watch 0,0\n");
  const Workspace& workspace = desk.editor.workspace;
  const auto zoneOfRule = [&](int rule) {
    EXPECT_TRUE(hasZone(workspace.scenario(), workspace.scenario().rules[rule]));
    return pictureOf(zoneAt(workspace, workspace.scenario().rules[rule], 0), workspace.scenario().map);
  };
  EXPECT_EQ(zoneOfRule(0), "x.../x.../xx..");
  EXPECT_EQ(zoneOfRule(1), "xx../xx../x...");
}

TEST(StageSight, ThePlotOfAGroupHasItsNearestAndFurthestMember) {
  Desk desk(openMap(9, 1) + "unit a 0,0\nunit b 3,0\nunit c 8,0\ngroup g b, c\na: follow g distance[1,9]\n");
  const Workspace& workspace = planned(desk);
  const Plot plot = plotOf(workspace.scene(), workspace.scenario().rules[0]);
  ASSERT_EQ(plot.curves.size(), 2);
  EXPECT_EQ(plot.curves[0].distances[0], 3);
  EXPECT_EQ(plot.curves[1].distances[0], 8);
}

TEST(StageSight, OnlyACellThatIsNeverOrAlwaysWatchedIsShownSo) {
  const Exposure exposure{4, 1000, 1, {0, 1, 999, 1000}};
  EXPECT_THAT(exposure.levels(), ElementsAre(0, 1, 14, 15));
  EXPECT_EQ(exposure.percentAt({1, 0}), 1);
  EXPECT_EQ(exposure.percentAt({2, 0}), 99);
}

TEST(StageSight, InLiveAConeFollowsTheLooksAndTheWallsThatGoUp) {
  test::LiveDesk desk(openMap(7, 1) +
                      "unit g 3,0 cone 90 route look 90 wait 2 look 270 wait 2 loop\nwall 1,0 at 4\n");
  desk.goTo(5);
  EXPECT_EQ(coneAt(desk.workspace(), 0, 2), "...xxxx");
  EXPECT_EQ(coneAt(desk.workspace(), 0, 3), "xxxx...");
  EXPECT_EQ(coneAt(desk.workspace(), 0, 4), "..xx...");
}

TEST(StageSight, InLiveAnOrderTakesEffectWhenItsEventHasCome) {
  test::LiveDesk desk(mapOf("......./.......") + "door d 0,1\nunit g 0,0 sight 2 speed 0\nunit t 6,0\n" +
                      "t: go 1,0\nclose d after g sees t\n");
  desk.goTo(6);
  const std::optional<int> tick = desk.workspace().recording().tickOf(1);
  ASSERT_THAT(tick, testing::Optional(testing::Ge(4)));
  EXPECT_FALSE(desk.workspace().shut(0, *tick - 1));
  EXPECT_TRUE(desk.workspace().shut(0, *tick));
}

}  // namespace
}  // namespace pincer::editor
