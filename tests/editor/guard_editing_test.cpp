// Setting sight, patrols and cues by pointing, and keeping them true through other edits.
#include <gmock/gmock.h>

#include "editor/desk.hpp"
#include "support/scenes.hpp"

namespace pincer::editor {
namespace {

using test::Desk;
using test::mapOf;
using test::openMap;
using testing::EndsWith;
using testing::HasSubstr;

void enterAll(Desk& desk, const std::vector<std::pair<std::string, std::string>>& entries) {
  for (const auto& [label, value] : entries) desk.enter(label, value);
}

void pick(Desk& desk, const std::string& name) {
  desk.editor.workspace.select({itemNamed(desk.editor.workspace.scenario(), name).value()});
}

void pickRule(Desk& desk, int rule) {
  desk.editor.workspace.select({{Item::Kind::Rule, rule}});
}

TEST(Guards, WaterSparesALoopsWayBackAndBrushCoversIt) {
  Desk desk(openMap(2, 3) + "unit g 0,0 route 1,0 1,1 0,1 loop\n");
  for (const char* command : {"tool.Rectangle", "ground.10"}) desk.run(command);
  desk.drag({{0, 0}, {1, 2}});
  desk.run("ground.11");
  desk.drag({{0, 0}, {0, 1}});
  EXPECT_THAT(desk.text(), testing::StartsWith(mapOf("%./%./~~")));
}

TEST(Guards, APatrolIsClickedOutWithItsWaitsAndLooks) {
  Desk desk(mapOf("...../.~~~./.....") + "unit g 0,0\n");
  desk.run("tool.Route");
  for (const Cell cell : {Cell{0, 0}, {4, 0}, {4, 2}}) desk.click(cell);
  desk.drag({{4, 2}, {2, 2}});
  desk.click({2, 2});
  desk.click({0, 0});
  EXPECT_EQ(desk.said(), "unit g 0,0 route 4,0 4,2 look 270 wait 2 2,2 0,2 loop");
  desk.click({2, 0});
  desk.drag({{2, 0}, {2, 2}});
  desk.click({4, 2}, true);
  desk.click({2, 2}, true);
  EXPECT_EQ(desk.said(), "unit g 0,0 route 2,0 look 180 wait 1 4,0 4,2 0,2 loop");
  desk.run("tool.Select");
  desk.dragHandle("look2", {4.5F, 2.5F});
  EXPECT_THAT(desk.said(), HasSubstr("2,0 look 135 wait 1"));
}

TEST(Guards, AMovedPatrolStillFindsItsWayBack) {
  Desk desk(mapOf("..../.~~./....") + "unit g 0,0 route 3,0 loop\n");
  desk.drag({{0, 0}, {0, 1}});
  EXPECT_EQ(desk.said(), "unit g 0,1 route 0,0 3,0 0,0 loop");
}

TEST(Guards, ALoopThatLosesItsLastStopOpens) {
  Desk desk(openMap(3, 1) + "unit g 0,0 route 2,0 loop\n");
  pick(desk, "g");
  desk.enter("Remove Stop 1");
  EXPECT_EQ(desk.said(), "unit g 0,0 route");
  EXPECT_THROW(desk.enter("Goes back and repeats", "on"), EditError);
  enterAll(desk, {{"Wait at the start", ""},
                  {"Look during Stop 1", ""},
                  {"Stop 1 look", "45"},
                  {"Goes back and repeats", "on"},
                  {"Sight", "2,5"},
                  {"Cone", "60"},
                  {"Facing", "10"}});
  EXPECT_EQ(desk.said(), "unit g 0,0 sight 2.5 cone 60 facing 10 route look 45 wait 1 loop");
  enterAll(desk, {{"Sight", ""}, {"Cone", ""}, {"Facing", ""}, {"Follows a fixed route", ""}});
  EXPECT_EQ(desk.said(), "unit g 0,0");
}

TEST(Guards, ANewGuardIsDraggedOutAndJoinsThoseHiddenFrom) {
  Desk desk(openMap(12, 12) + "unit t 0,0\nunit c 11,0 route\ngroup eyes c\nt: hide from eyes\n");
  desk.run("tool.Guard");
  desk.drag({{5, 5}, {5, 9}});
  EXPECT_THAT(desk.said(),
              HasSubstr("unit Guard 5,5 sight 4 cone 90 facing 180 route; group eyes c, Guard;"));
  EXPECT_EQ(desk.notice(), "Guard joins eyes.");
  desk.run("tool.Select");
  desk.dragHandle("facing", {8.5F, 5.5F});
  desk.dragHandle("sight", {9, 5.5F});
  desk.dragHandle("cone", {5.5F, 2.5F});
  EXPECT_THAT(desk.said(), HasSubstr("unit Guard 5,5 sight 3 cone 180 facing 90 route;"));
  desk.dragHandle("sight", {13, 5.5F});
  EXPECT_THAT(desk.said(), HasSubstr("unit Guard 5,5 cone 180"));
}

TEST(Guards, TheVerbsOfSightTakeAUnitItsGroupOrAPlace) {
  Desk desk(mapOf("..#../...../.....") +
            "unit t 0,0\nunit a 4,0 sight 1\nunit b 4,2 sight 1\ngroup g a, b\n");
  for (const auto& [verb, cell, shift] : {std::tuple("rule.hide", Cell{4, 0}, true),
                                          {"rule.spot", {4, 2}, false},
                                          {"rule.watch", {3, 0}, false}}) {
    pick(desk, "t");
    desk.run(verb);
    desk.click(cell, shift);
  }
  EXPECT_THAT(desk.said(), EndsWith("t: hide from g; t: spot b; t: watch 3,0 time[4,inf]"));
}

std::string caper() {
  return openMap(9, 4) +
         "place p 8,0\nplace q 8,3\ndoor d 4,0 closed until m\nunit t 0,0\nunit u 0,3\nunit a 5,1 route\n"
         "unit b 5,2 route\ngroup inner a\ngroup outer inner, b\n"
         "t: reach p or q as m\nu: reach q as n\nt, u: hide from outer until m\nt: intercept a\n";
}

TEST(Guards, TheInspectorSaysEveryNewWordOfARule) {
  Desk desk(caper());
  pickRule(desk, 3);
  enterAll(desk, {{"Add a subject", "u"},
                  {"Any one is enough", "on"},
                  {"Reference", "inner"},
                  {"Side", "behind it"},
                  {"Steps to", "3"},
                  {"Sight", "unseen by it"},
                  {"Seeing it", "on"},
                  {"Counted from", "m"},
                  {"Also wait for", "n"}});
  EXPECT_THAT(desk.said(),
              EndsWith("any of t, u: intercept inner side[135,225] walk[0,3] seeing unseen after m, n"));
  enterAll(desk,
           {{"Remove n", ""}, {"Until", "n"}, {"Steps to", ""}, {"Side to", "200"}, {"Sight", "seen by it"}});
  EXPECT_THAT(desk.said(), EndsWith("intercept inner side[135,200] seeing seen after m until n"));
  enterAll(desk, {{"Verb", "hide"}, {"Reference", "p"}, {"Add another place", "d"}});
  EXPECT_THAT(desk.said(), EndsWith("any of t, u: hide from p or d seeing after m until n"));
  enterAll(desk, {{"Remove p", ""}, {"Verb", "spot"}, {"Verb", "apart"}});
  EXPECT_THAT(desk.said(), EndsWith("; t, u: avoid distance[3,inf] after m until n"));
}

TEST(Guards, ASideHasKnobsThatCountFromTheFacing) {
  Desk desk(openMap(9, 9) + "unit t 0,0\nunit g 4,4 facing 90 route\nt: intercept g side behind\n");
  pickRule(desk, 0);
  desk.dragHandle("side from", {4.5F, 7.5F});
  EXPECT_THAT(desk.said(), EndsWith("side[90,225]"));
}

TEST(Guards, RenamingCarriesIntoReferencesChoicesInnerGroupsAndEvents) {
  Desk desk(caper() + "close d after a sees t\nu: go p after n\n");
  for (const char* name : {"inner", "outer", "q", "t"}) {
    pick(desk, name);
    desk.enter("Name", std::string(name) + '2');
  }
  pickRule(desk, 1);
  desk.enter("Moment", "late");
  EXPECT_THAT(desk.said(),
              EndsWith("group outer2 inner2, b; t2: reach p or q2 as m; u: reach q2 as late; "
                       "t2, u: hide from outer2 until m; t2: intercept a; close d after a sees t2; "
                       "u: go p after late"));
  EXPECT_THROW(desk.enter("Moment", ""), EditError);
}

TEST(Guards, DeletingLeavesWhatStillHasAPoint) {
  Desk desk(caper() + "u: go q after b sees t\nu: hold after m\n");
  for (const char* name : {"b", "p"}) {
    pick(desk, name);
    desk.enter("Delete");
  }
  EXPECT_THAT(desk.said(), EndsWith("group inner a; group outer inner; t: reach q as m; u: reach q as n; "
                                    "t, u: hide from outer until m; t: intercept a; u: hold after m"));
  pick(desk, "inner");
  desk.enter("Ungroup");
  pickRule(desk, 0);
  desk.enter("Delete");
  EXPECT_THAT(desk.notice(), HasSubstr("1 rule, 1 order and 1 door lock"));
  EXPECT_THAT(desk.said(), HasSubstr("door d 4,0;"));
  EXPECT_THAT(desk.said(), EndsWith("group outer a; u: reach q as n; t: intercept a"));
}

TEST(Guards, AnInnerGroupGrowsInsideItsOuterOne) {
  Desk desk(caper());
  pick(desk, "a");
  desk.enter("Duplicate");
  EXPECT_EQ(desk.notice(), "The copy is in inner too.");
  pick(desk, "inner");
  desk.enter("Add a member", "u");
  EXPECT_THAT(desk.said(), HasSubstr("group inner a, a2, u; group outer inner, b;"));
  EXPECT_THROW(desk.enter("Add a member", "outer"), EditError);
}

TEST(Guards, ADoorWaitsForTheMomentThatIsPicked) {
  Desk desk(caper());
  pick(desk, "d");
  desk.enter("Shut until", "n");
  EXPECT_THAT(desk.said(), HasSubstr("door d 4,0 closed until n;"));
  pickRule(desk, 1);
  EXPECT_THROW(desk.enter("Verb", "monitor"), EditError);
}

TEST(Guards, TheCellsOfAChoiceAreDraggedAndKeptOnTheMap) {
  Desk desk(openMap(6, 2) + "unit t 0,0\nt: reach 2,0 or 5,1\n");
  pickRule(desk, 0);
  desk.dragHandle("cell1", {1.5F, 1.5F});
  desk.run("edit.back");
  desk.enter("Width", "4");
  EXPECT_THAT(desk.said(), EndsWith("t: reach 1,1 or 3,1"));
}

TEST(Guards, RulesThatShareALineAreEditedOneByOne) {
  Desk desk(openMap(6, 1) + "place p 2,0\nplace q 5,0\nunit t 0,0\nt: reach p then q\n");
  desk.drag({{0, 0}, {1, 0}});
  EXPECT_THAT(desk.said(), EndsWith("unit t 1,0; t: reach p then q"));
  desk.run("edit.back");
  desk.enter("line 7, part 2");
  desk.enter("Time to", "9");
  EXPECT_THAT(desk.said(), EndsWith(R"(t: reach p as "t at p"; t: reach q time[0,9] after "t at p")"));
}

TEST(Guards, AnOrderWaitsForTheEventThatIsPicked) {
  Desk desk(caper() + "u: go p at 4\n");
  desk.editor.workspace.select({{Item::Kind::Order, 0}});
  desk.enter("After", "m");
  EXPECT_THAT(desk.said(), EndsWith("u: go p after m"));
  enterAll(desk, {{"After", "being seen"}, {"Who is seen", "t"}, {"By whom", "outer"}, {"At time", "2"}});
  EXPECT_THAT(desk.said(), EndsWith("u: go p after t is seen by outer at 2"));
  desk.enter("After", "the start");
  desk.run("mode.switch");
  pick(desk, "a");
  desk.enter("Hunts on sight", "t");
  EXPECT_THAT(desk.said(), EndsWith("u: go p at 2; a: hunt t after seeing t"));
}

TEST(Guards, SlackLastsUntilTheNextEdit) {
  Desk desk(openMap(3, 1) + "unit t 0,0\nt: reach 2,0\n");
  Workspace& workspace = desk.editor.workspace;
  const auto slackShown = [&] {
    workspace.showAnswer(test::planOf({"0,0 1,0 2,0"}));
    const Form form = formOf(workspace);
    return std::ranges::find(form.rows, "Slack", &Row::label)->fields[0].value;
  };
  pickRule(desk, 0);
  workspace.judgement.slack = {"Cannot be sooner."};
  EXPECT_EQ(slackShown(), "Cannot be sooner.");
  desk.enter("Distance to", "1");
  EXPECT_EQ(slackShown(), "Measuring…");
}

}  // namespace
}  // namespace pincer::editor
