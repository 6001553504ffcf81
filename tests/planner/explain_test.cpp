#include "planner/explain/explain.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Explanation explained(const std::string& text, const PlanOptions& options = {}) {
  EXPECT_EQ(planScenario(parsed(text)).status, Status::Infeasible) << text;
  return explain(documentOf(text, parsed(text)), options);
}

std::string reasonOf(const std::string& text) {
  const Reason reason = explained(text).reason;
  return reason.kind + ": " + reason.text;
}

std::vector<std::string> summariesOf(const Explanation& explanation) {
  std::vector<std::string> summaries;
  for (const Fix& fix : explanation.fixes) {
    EXPECT_EQ(planScenario(parsed(fix.document.text)).status, Status::Solved) << fix.summary;
    summaries.push_back(fix.summary);
  }
  return summaries;
}

TEST(Reasons, TooFarHasItsNumbersAndItsPicture) {
  const Reason reason =
      explained(openMap(15, 1) +
                "place Town 14,0\nunit Guard 0,0 speed 2\nGuard: monitor Town distance[0,5] time[3,6]")
          .reason;
  EXPECT_EQ(reason.text, "Guard needs 4.5 to come within 5 of Town, but has 3.");
  ASSERT_TRUE(reason.picture);
  EXPECT_EQ(reason.picture->tick, 6);
  EXPECT_THAT(reason.picture->have.cells, ElementsAre(Span{0, 0, 6}));
  EXPECT_THAT(reason.picture->need.cells, ElementsAre(Span{0, 9, 14}));
}

TEST(Reasons, NameTheCause) {
  const std::string ann = "unit Ann 0,0\nplace Goal 4,0\n";
  const std::string line = openMap(5, 1) + ann;
  EXPECT_EQ(reasonOf(mapOf("..#..") + ann + "Ann: reach Goal"),
            "walled: Ann is walled off, and can never reach Goal.");
  EXPECT_EQ(reasonOf(mapOf("....#") + ann + "Ann: reach Goal"),
            "nowhere: There is no free cell on which Ann would be on Goal.");
  EXPECT_EQ(reasonOf(line + "door Gate 2,0 closed [0,5]\nAnn: reach Goal time[0,6]"),
            "door: Gate is shut when it is needed: Ann needs 8 to reach Goal, but has 6.");
  EXPECT_EQ(
      reasonOf(openMap(5, 3) + ann + "area Cave rect 2,0 2,1\nAnn: reach Goal time[0,6]\nAnn: avoid Cave"),
      "avoided: Keeping out of Cave, Ann needs 8 to reach Goal, but has 6.");
  EXPECT_EQ(reasonOf(line + "place Cave 2,0\nAnn: reach Goal\nAnn: avoid Cave"),
            "avoided: Keeping out of Cave leaves no way to keep the other rule.");
  EXPECT_EQ(reasonOf(line + "Ann: reach Goal distance[0,1] time[5,6]\nAnn: monitor Goal distance[2,inf]"),
            "contradiction: Ann would have to be within 1 of Goal and at least 2 from Goal, at the same "
            "time. No cell allows both.");
  EXPECT_THAT(reasonOf(line + "unit Rock 2,0 speed 0\nAnn: reach Goal"),
              HasSubstr("room: Rock is in the way, with no room to pass"));
  EXPECT_THAT(reasonOf(line + "unit Bob 3,0\nAnn: reach 3,0 time end\nBob: reach 1,0 time end"),
              HasSubstr("room: Ann and Bob have no room to pass"));
  EXPECT_EQ(reasonOf(line + "Ann: monitor Goal distance[0,1]"),
            "start: The rule applies from time 0, but at the start Ann is 4 from Goal, too far.");
  EXPECT_THAT(reasonOf(line + "unit Bob 1,0 route 2,0\nBob: reach Goal"), HasSubstr("fixed: "));
  EXPECT_EQ(reasonOf(line + "horizon 7\nAnn: reach Goal as there\nAnn: reach 0,0 after there"),
            "far: To keep the rules, it takes 8 in all, but the plan ends at 7.");
}

std::string plainScene(const std::string& name) {
  return fileText("tests/corpus/plain/" + name + ".pincer");
}

TEST(Reasons, GiveTheNumbersThatAPersonWould) {
  const std::map<std::string, std::string> reasons{
      {"door-shuts-for-good", "door: d shuts for good at 2, and a needs it open until 3."},
      {"airlock", "door: d and e are never open at the right times. Otherwise the rule could hold."},
      {"route-parks-in-corridor",
       "room: cart parks on 3,0 at time 1, and is in the way there. Without cart, the rule could hold."},
      {"getaway-too-far",
       "far: Keeping the other rule too, a needs 5 after grab to reach cell 0,0, but has 3."},
      {"stay-then-reach", "far: Keeping the other rule too, a needs 9 to be in home for good, but has 2."},
      {"two-on-one-cell-moment",
       "room: a and b would both have to be on cell 1,1 at meet, and a cell holds only one unit."},
      {"ten-in-nine-cells-horizon",
       "room: 10 units would have to be in hut at the end, and there is room for only 9."},
      {"five-surround",
       "room: 5 units would have to be within 1 of boss at trap, and this map never has more than 4 such "
       "cells."},
      {"huddle",
       "room: u0, u1 and u2 would have to be within 1 of each other at the end, and at most 2 can be."},
      {"door-throughput",
       "room: 12 units would have to get through the gap at 4,2 to arrive by time 12, and only 11 can."},
      {"corridor-two-in-front",
       "room: a can never reach cell 3,0: b and c are in the way, with no room to step aside."},
      {"ring-order",
       "room: a, b and c have no room to pass, so they keep their order round the ring. The rules need them "
       "in another order at the end."},
      {"leash-chain",
       "contradiction: c would have to be at least 6 from a, while b is within 2 of a and c is within 2 of "
       "b. They cannot stand like that, even without walls."},
      {"guarded-bridge",
       "limit: If thief keeps at least 2 from guard, then thief cannot reach cell 6,2. At best, thief comes "
       "within 4 of cell 6,2."}};
  for (const auto& [name, reason] : reasons) EXPECT_EQ(reasonOf(plainScene(name)), reason);
}

/// Units in a row from 0,0 on, in the group `all`.
std::string rowOfUnits(int count) {
  std::string text;
  std::string group = "group all";
  for (int unit = 0; unit < count; ++unit) {
    text += fmt::format("unit u{0} {0},0\n", unit);
    group += fmt::format(" u{}", unit);
  }
  return text + group + '\n';
}

/// Five chores of 3 each on the next five cells, all to be over by then.
std::string choresBy(int deadline) {
  std::string text = openMap(6, 2) + "unit a 0,0\n";
  for (int x = 1; x <= 5; ++x) text += fmt::format("a: reach {},0 time[0,{}] for 3\n", x, deadline);
  return text;
}

TEST(Reasons, CountErrandsLocksAndShelters) {
  EXPECT_EQ(planScenario(parsed(choresBy(20))).status, Status::Solved);
  EXPECT_EQ(reasonOf(choresBy(19)),
            "far: a needs at least 20 to do these 5 errands in any order, which is more than it has.");
  const std::string lock = mapOf("....####..../............") +
                           "door i 4,1 closed [8,inf]\ndoor o 7,1 closed [0,9]\n"
                           "area east rect 8,0 11,1\n" +
                           rowOfUnits(3) + "all: reach east time end";
  EXPECT_EQ(reasonOf(lock),
            "room: u0, u1 and u2 would have to reach east at the end, and at most 2 can get there, with the "
            "doors as they are.");
  EXPECT_EQ(reasonOf(mapOf("......../##.#.###") + rowOfUnits(3) + "unit cart 7,0 route wait 3 0,0"),
            "clash: u0, u1 and u2 would have to keep out of the way of cart, and at most 2 can.");
}

TEST(Reasons, ClaimNoMoreThanIsShown) {
  const std::string two = openMap(4, 2) + "horizon 10\nunit a 0,0\nunit b 0,1\n";
  EXPECT_THAT(reasonOf(two + "a: reach 3,0 time[6,100] as m\nb: reach 3,1 time[6,8] after m"),
              HasSubstr("add up to at least 14,"));
  EXPECT_THAT(
      reasonOf(openMap(6, 1) + "horizon 6\nunit a 0,0\nunit cart 2,0 route wait 40 4,0\na: reach 5,0"),
      testing::Not(HasSubstr("parks")));
  EXPECT_EQ(
      reasonOf(openMap(5, 5) + "unit a 0,2\nunit b 2,0\na: reach 4,2 time[0,4]\nb: reach 2,4 time[0,4]"),
      "room: a and b hold each other up: b needs 5 to reach cell 2,4, but has 4.");
  EXPECT_EQ(reasonOf(openMap(9, 9) + rowOfUnits(5) +
                     "unit rock 5,5 speed 0\narea hill rect 4,4 6,6\n"
                     "all: follow rock distance[1.2,inf]\nall: reach hill time end"),
            "room: 5 units would have to be at least 1.2 from rock and in hill at the end, and there is room "
            "for only 4.");
}

TEST(Reasons, SayWhichTimesClash) {
  const std::string line = openMap(5, 1) + "unit a 0,0\n";
  EXPECT_EQ(reasonOf(line + "a: reach 1,0 time end for 2"),
            "times: The rule has to hold for 2, but the end is a single tick.");
  EXPECT_EQ(
      reasonOf(line + "a: reach 1,0 time[0,3] as m\na: reach 1,0 time[5,9] as m"),
      "times: One rule wants m to begin at time 3 or earlier, and the rest of the scene at time 5 to 9.");
  EXPECT_EQ(reasonOf(line + "horizon 6\na: reach 1,0 time[3,inf] as m\na: reach 1,0 time[4,inf] after m"),
            "times: The times in the rules add up to at least 7, but the plan ends at 6.");
}

TEST(Reasons, MarkThePlaceAndTheTime) {
  const Picture hut = explained(plainScene("three-in-two-cells")).reason.picture.value();
  EXPECT_THAT(hut.need.cells, ElementsAre(Span{2, 2, 3}));
  EXPECT_EQ(hut.mark.value().text, "3 units, 2 cells at the end");
  const Mark door = explained(plainScene("door-shuts-for-good")).reason.picture.value().mark.value();
  EXPECT_EQ(door.cell, (Cell{3, 0}));
  EXPECT_EQ(door.text, "Shuts at 2, needed at 3");
}

TEST(Fixes, BeginWithTheNaturalOne) {
  const auto first = [](const std::string& text) { return summariesOf(explained(text)).at(0); };
  EXPECT_EQ(first(plainScene("two-on-one-cell-moment")),
            "Stand next to cell 1,1: a and b come within 1 of cell 1,1, as meet");
  EXPECT_EQ(first(plainScene("door-shuts-for-good")), "Door stays open longer: d is shut from 4 on");
  EXPECT_EQ(first(plainScene("ten-in-nine-cells-horizon")),
            "Fewer units: leave u9 out of “all reach hut at the end”");
  EXPECT_EQ(first(plainScene("route-parks-in-corridor")), "No fixed route: the planner moves cart");
  EXPECT_EQ(first(choresBy(17)), "Later deadline: time 20 instead of 17, for all 5 rules that are due then");
  EXPECT_EQ(first(mapOf("..#.../.###..") + "unit a 0,1\na: reach 5,1"),
            "A way through: clear the wall at 2,0");
}

TEST(Fixes, MendRoutesAndRulesTogether) {
  const std::string clashes =
      openMap(5, 2) + "unit a 0,0 route 2,0\nunit b 2,0 speed 0\nunit c 0,1 route 2,1\nunit d 2,1 speed 0\n";
  EXPECT_THAT(summariesOf(explained(clashes + "unit e 4,0\ne: reach 4,1 time[0,0]")),
              testing::Contains("No fixed route: the planner moves a. No fixed route: the planner moves c. "
                                "Later deadline: e reaches cell 4,1 by time 1"));
}

TEST(HardPart, IsNamedWithAFixAndTheClosestPlan) {
  const std::string text = fileText("tests/planner/hard/spread.pincer") + "u0: reach 1,1\n";
  const Explanation explanation =
      explain(documentOf(text, parsed(text)), {.work = 600'000'000}, Status::Unknown);
  EXPECT_FALSE(explanation.proved);
  EXPECT_THAT(explanation.conflict, ElementsAre(0));
  EXPECT_EQ(explanation.reason.text,
            "The hard part is “all keep at least 3.1 apart at the end”. Loosening it may help.");
  EXPECT_THAT(summariesOf(explanation), testing::Not(testing::IsEmpty()));
  EXPECT_TRUE(checkPlan(parsed(text), explanation.closest.value()).faults.empty());
}

TEST(HardPart, MayTurnOutToHaveNoPlan) {
  const std::string text = plainScene("huddle") + "u0: reach 1,1\n";
  const Explanation explanation = explain(documentOf(text, parsed(text)), {}, Status::Unknown);
  EXPECT_TRUE(explanation.proved && explanation.minimal);
  EXPECT_EQ(explanation.reason.kind, "room");
}

TEST(Fixes, AreTheSmallestOfEachKindWithTheGentlestFirst) {
  const Explanation explanation =
      explained(openMap(12, 1) + "horizon 4\nunit Ann 0,0 speed 2\nAnn: reach 11,0 distance[0,1]");
  EXPECT_THAT(summariesOf(explanation), ElementsAre("More time: the plan ends at 5 instead of 4",
                                                    "Faster: Ann has speed 3 instead of 2",
                                                    "Wider distance: Ann comes within 3 of cell 11,0",
                                                    "Drop “Ann comes within 1 of cell 11,0”"));
  ASSERT_TRUE(explanation.closest);
  EXPECT_EQ(explanation.closest->paths[0].back(), (Cell{8, 0}));
}

TEST(Fixes, ClearIndependentConflictsTogether) {
  const Explanation explanation =
      explained(openMap(9, 2) + "unit a 0,0\nunit b 0,1\na: reach 8,0 time[0,7]\nb: reach 8,1 time[0,6]");
  EXPECT_EQ(explanation.conflict.size(), 1);
  EXPECT_THAT(
      summariesOf(explanation),
      ElementsAre(
          "Later deadline: a reaches cell 8,0 by time 8. Later deadline: b reaches cell 8,1 by time 8",
          "Drop “a reaches cell 8,0 by time 7” and “b reaches cell 8,1 by time 6”"));
}

TEST(Fixes, MendRoutesThatClashByThemselves) {
  const Explanation explanation =
      explained(openMap(3, 1) + "door d 1,0 closed [0,3]\nunit a 0,0 route 2,0\na: reach 2,0");
  EXPECT_THAT(explanation.conflict, testing::IsEmpty());
  EXPECT_THAT(summariesOf(explanation),
              ElementsAre("Door stays open longer: d is shut from 2 to 3", "Open door: d never shuts",
                          "No fixed route: the planner moves a"));
  EXPECT_FALSE(explanation.closest);
}

TEST(Reasons, ARouteThatNeverComesBackIsProvedSoWithoutAHorizon) {
  EXPECT_THAT(reasonOf(openMap(3, 1) + "unit a 0,0 route 2,0\na: reach 0,0 time[2,inf]"),
              HasSubstr("fixed: "));
}

TEST(Explanation, SaysWhenItsBudgetEnded) {
  const Explanation explanation =
      explained(openMap(9, 1) + "unit a 0,0\na: reach 1,0\na: reach 8,0 time[0,7]", {.work = 1});
  EXPECT_THAT(explanation.conflict, ElementsAre(0, 1));
  EXPECT_FALSE(explanation.minimal);
  EXPECT_FALSE(explanation.finished);
}

TEST(SoftRules, TwoLighterRulesOutweighAHeavierOne) {
  const Answer answer = planScenario(parsed(
      openMap(5, 1) +
      "horizon 2\nunit a 2,0\na: reach 0,0 optional 3\na: reach 4,0 optional 2\na: reach 3,0 optional 2"));
  EXPECT_TRUE(answer.keepsMost);
  EXPECT_FALSE(answer.report.rules[0].held);
  EXPECT_TRUE(answer.report.rules[1].held && answer.report.rules[2].held);
}

/// The text with each rule's line replaced by what `edit` makes of it.
template <typename Edit>
std::string withRuleLines(const std::string& text, const Edit& edit) {
  const std::vector<Rule> rules = parsed(text).rules;
  std::istringstream lines(text);
  std::string result;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    const auto rule = std::ranges::find(rules, ++number, &Rule::line);
    result += (rule == rules.end() ? line : edit(static_cast<int>(rule - rules.begin()), line)) + '\n';
  }
  return result;
}

void expectSoundExplanation(const std::string& text) {
  const Explanation explanation = explained(text);
  const auto statusWithout = [&](int dropped) {
    return planScenario(parsed(withRuleLines(text,
                                             [&](int rule, const std::string& line) {
                                               return rule != dropped && std::ranges::count(
                                                                             explanation.conflict, rule) > 0
                                                          ? line
                                                          : "";
                                             })))
        .status;
  };
  EXPECT_TRUE(explanation.minimal);
  EXPECT_EQ(statusWithout(-1), Status::Infeasible);
  for (const int rule : explanation.conflict) EXPECT_EQ(statusWithout(rule), Status::Solved) << rule;
  EXPECT_THAT(summariesOf(explanation), testing::Not(testing::IsEmpty()));
  const Report closest = checkPlan(parsed(text), explanation.closest.value());
  EXPECT_TRUE(closest.faults.empty() && !closest.valid);
  EXPECT_EQ(std::ranges::count(closest.rules, false, &RuleVerdict::held), 1);

  const Answer best = planScenario(
      parsed(withRuleLines(text, [](int, const std::string& line) { return line + " optional 1"; })));
  EXPECT_EQ(std::ranges::count(best.report.rules, false, &RuleVerdict::held), 1);
  EXPECT_TRUE(best.keepsMost);
}

class InfeasibleCorpus : public testing::TestWithParam<const char*> {};

TEST_P(InfeasibleCorpus, HasMinimalConflictsFixesThatSolveAndOneRuleTooMany) {
  auto files = scenarioFiles(std::string("tests/corpus/") + GetParam());
  std::erase_if(files, [](const auto& file) {
    return planScenario(parsed(fileText(file))).status != Status::Infeasible;
  });
  EXPECT_GE(files.size(), 33);
  for (const auto& file : sampled(files)) {
    SCOPED_TRACE(file);
    expectSoundExplanation(fileText(file));
  }
}

INSTANTIATE_TEST_SUITE_P(Sets, InfeasibleCorpus, testing::Values("tiny", "paper-a", "paper-b"));

}  // namespace
}  // namespace pincer::test
