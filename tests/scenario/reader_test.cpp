#include "scenario/reader.hpp"

#include <gmock/gmock.h>

#include "scenario/writer.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

std::string cast() {
  return openMap(12, 8) +
         "place town 10,6\narea cave circle 1,1 2\nunit ann 3,4\nunit bob 5,5\nunit \"City guard\" 11,0\n";
}

std::string lastRule(const std::string& lines) {
  const Scenario scenario = parsed(cast() + lines);
  return writeRule(scenario, scenario.rules.back());
}

TEST(Reader, ReadsLooseSpellingAsTidy) {
  for (const char* loose : {"ANN : REACH Town Distance [ 1 , 2.5 ] TIME(0,inf) direction<90,180>",
                            "- 3. {Ann}: {reach(town), distance⟨1,5/2⟩, time[0,∞], direction[90°,180°]}.",
                            "• (12) “ann”:reach\ttown direction{90,180};distance[1.0,5 / 2] // why not",
                            "Things to do:\n7: ann\u00a0: reach 'town' distance 1, 2.50 direction 90 180"}) {
    EXPECT_EQ(lastRule(loose), "ann: reach town distance[1,2.5] direction[90,180]") << loose;
  }
}

TEST(Reader, PlansThePapersLinesAsPrinted) {
  const std::string declarations =
      "horizon 3\n" + openMap(12, 8) +
      "place town 10,6\nunit Villager 3,4 speed 3\nunit City guard 11,0 speed 4\n"
      "unit Monster 0,7 speed 2 route 6,7\n";
  for (const std::string position : {"⟨1,1⟩", "<1,1>", R"($\langle 1,1 \rangle$)"}) {
    const std::string last = position + ", range[2]), time[0, ∞]";
    const std::string lines = R"(
Movements Specifications:
- 1 Villager: {REACH(town), distance[0,8], time[3,3], direction[0,360]}
- 2 Villager: {ESCAPE(monster), distance[5, ∞], time[3,3], direction[0,360]}
- 3 City guard: {MONITOR(town), distance[3,5], time[3,3], direction[0,360]}
Interaction Restrictions:
- 4 {Villager, Monster}: AVOID, distance[1, ∞], time[0, ∞], direction[0,360]
- 5 {Villager, City guard}: AVOID, distance[4, ∞], time[0, ∞], direction[0,360]
Terrain Restrictions:
- 6 Villager: AVOID, area(position )" +
                              last;
    const Scenario scenario = parsed(declarations + lines);
    EXPECT_THAT(writeScenario(scenario), testing::EndsWith(R"(Villager: reach town distance[0,8] time[3,3]
Villager: escape Monster distance[5,inf] time[3,3]
"City guard": monitor town distance[3,5] time[3,3]
Villager, Monster: avoid distance[1,inf]
Villager, "City guard": avoid distance[4,inf]
Villager: avoid area(position 1,1, range[2])
)"));
    EXPECT_EQ(planScenario(scenario).status, Status::Solved);
  }
}

TEST(Reader, TakesDeclarationsInAnyOrder) {
  const Scenario scenario = parsed(
      "team: reach z after go\ngroup team a\na: leave z distance[1,9] as go\n"
      "unit a 0,0 route 1,1 speed 2\narea z rect 1,1 0,0\nmoves 8\n" +
      openMap(2, 2) + "pincer 1");
  EXPECT_EQ(scenario.rules[0].after, std::vector{0});
  EXPECT_EQ(scenario.rate, 2);
}

TEST(Reader, TakesKeywordsAccentsAndNumbersInNames) {
  EXPECT_EQ(lastRule("unit Zoë 0,0\nZOE\u0308: intercept city GUARD"), "Zoë: intercept \"City guard\"");
  EXPECT_EQ(lastRule("unit map 0,0\nplace time 1,1\nmap: avoid time time[1,2]"),
            "\"map\": avoid \"time\" time[1,2]");
  EXPECT_EQ(lastRule("unit Guard 2 0,0\nunit 7 1,0\n7, guard 2: together distance[0,3]"),
            "\"7\", \"Guard 2\": together distance[0,3]");
  EXPECT_EQ(lastRule("unit \"a: b // c\" 0,0\n\"A: B // C\": reach 1,1"), "\"a: b // c\": reach 1,1");
  EXPECT_EQ(lastRule("group red team: ann, bob\nred team: reach town as big day"),
            "\"red team\": reach town as \"big day\"");
  EXPECT_EQ(lastRule("unit O’Neil-2 0,0\no'neil-2: reach town optional"), "O’Neil-2: reach town optional 1");
}

TEST(Reader, TellsRuleNumbersAndTitlesFromSubjects) {
  EXPECT_EQ(lastRule("unit 1 0,0\n1) ann: reach town"), "ann: reach town");
  EXPECT_EQ(lastRule("unit title 0,0\ntitle: reach town"), "\"title\": reach town");
  EXPECT_EQ(parsed(cast() + "**Notes:**\nTitle: Escape from the cave").title, "Escape from the cave");
}

TEST(Reader, WarnsOfRulesThatCannotMeanWhatTheySay) {
  for (const char* rule :
       {"ann: reach town time end for 2", "ann: reach town time[1,3] for 2.5", "ann: intercept ann",
        "ann: reach town:", "title Plan B:", "place inn 1,1:", "ann: reach town time[0,2000000]"}) {
    EXPECT_EQ(readScenario(cast() + rule).diagnostics.at(0).severity, Severity::Warning) << rule;
  }
  EXPECT_THAT(readScenario(cast() + "Unit rules:\nGroup 1:").diagnostics, testing::IsEmpty());
  EXPECT_THAT(readScenario(cast() + "ann: avoid bob").diagnostics.back().fix, HasSubstr("[5,inf]"));
}

TEST(Reader, ExpandsGroupsAndDropsRepeatsAndTheReference) {
  const Scenario scenario =
      parsed(cast() + "group all bob ann City guard\nall, bob: follow ann distance[1,3]");
  EXPECT_EQ(scenario.rules[0].subjects, (std::vector{1, 2}));
}

TEST(Reader, ReadsTheWrongVerbAsItsTwinWithAHint) {
  EXPECT_EQ(lastRule("ann: reach bob"), "ann: intercept bob");
  EXPECT_EQ(lastRule("ann: intercept town"), "ann: reach town");
  EXPECT_EQ(lastRule("ann: escape cave distance[2,inf]"), "ann: leave cave distance[2,inf]");
  EXPECT_EQ(lastRule("ann: monitor bob distance[2,3]"), "ann: follow bob distance[2,3]");
  const Reading reading = readScenario(cast() + "ann: reach bob");
  ASSERT_EQ(reading.diagnostics.size(), 1);
  EXPECT_EQ(reading.diagnostics[0].severity, Severity::Hint);
  EXPECT_THAT(reading.diagnostics[0].fix, HasSubstr("intercept"));
}

TEST(Reader, ChoosesTheTickRateFromTheSpeeds) {
  EXPECT_EQ(parsed(openMap(3, 1) + "unit a 0,0 speed 4\nunit b 1,0 speed 6\nunit c 2,0 speed 0").rate, 12);
  const std::string uneven = openMap(3, 1) + "unit a 0,0 speed 7\nunit b 1,0 speed 9";
  EXPECT_EQ(parsed(uneven).rate, 9);
  EXPECT_EQ(readScenario(uneven).diagnostics.at(0).severity, Severity::Warning);
}

TEST(Reader, KeepsATitleAsItIs) {
  EXPECT_EQ(parsed("title Heist: <b>50%</b>, see http://x // note\n" + openMap(1, 1)).title,
            "Heist: <b>50%</b>, see http://x");
  EXPECT_EQ(parsed("TITLE: \"a // b\"\n" + openMap(1, 1)).title, "a // b");
}

TEST(Reader, ReadsMapsHoweverTheyAreSaved) {
  for (const char* text : {"map\r\n.#\r\n2.\r\nend\r\n", "map\r.#\r2.\rend",
                           "\uFEFFMAP:\n\n  .#  // top\n\n\t2.\nEnd", "map\n. #\n2 .\nend"}) {
    EXPECT_EQ(parsed(text).map, (Map{2, 2, {1, 0, 2, 1}})) << text;
  }
}

TEST(Writer, WritesEveryPartOfTheLanguageBackUnchanged) {
  const std::string text = R"(pincer 1
title "One: two"
moves 8
ticks 6
horizon 4.5
map
..#.
.29.
end
place "end" 2,0
area yard rect -1,0 1,1
area pond circle 3,1 1.5
area posts cells 0,0 3,1
door gate 3,0 closed [1/3,1] [2,inf] every 2.5
unit a 0,0 speed 3
unit b 1,0 route 0,1 wait 0.5 3,1
group both a, b
a: reach gate distance[1,2] time[1,2] direction[315,45] for 0.5 as "first meeting"
both: together distance[0,2] time[0,1] after "first meeting" optional 3
a: stay yard time end
)";
  EXPECT_EQ(writeScenario(parsed(text)), text);
}

TEST(Writer, KeepsTheMeaningOfTheCorpus) {
  for (const auto& file : scenarioFiles("tests/corpus/tiny")) {
    const Scenario original = parsed(fileText(file));
    const Answer before = planScenario(original);
    const Answer after = planScenario(parsed(writeScenario(original)));
    EXPECT_EQ(after.status, before.status) << file;
    EXPECT_EQ(after.plan, before.plan) << file;
  }
}

}  // namespace
}  // namespace pincer::test
