// Reading and writing the words of sight, patrols and cues, and the short forms.
#include <gtest/gtest.h>

#include "grid/spans.hpp"
#include "scenario/document.hpp"
#include "scenario/reader.hpp"
#include "scenario/route.hpp"
#include "scenario/rule_sentence.hpp"
#include "scenario/writer.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

std::string onWatch(const std::string& lines) {
  return mapOf("......../..#~%.../......../........") +
         "place north 1,0\nplace south 1,3\narea vault rect 6,0 7,1\nunit thief 0,0\nunit mate 0,1\n"
         "unit guard 7,3 sight 4 cone 90 route 4,3 loop\ngroup crew thief mate\n" +
         lines + '\n';
}

/// The tidy text from the first rule on.
std::string tidyRules(const std::string& lines) {
  const Scenario scenario = parsed(onWatch(lines));
  std::string text;
  for (const Rule& rule : scenario.rules) text += (text.empty() ? "" : "\n") + writeRule(scenario, rule);
  return text;
}

std::string firstMessage(const std::string& text, Severity severity) {
  const std::vector<Diagnostic> all = readScenario(text).diagnostics;
  const auto found = std::ranges::find(all, severity, &Diagnostic::severity);
  return found == all.end() ? "" : found->cause + ' ' + found->fix;
}

TEST(SightText, ShortFormsStandForPlainParts) {
  for (const auto& [typed, tidy] : std::vector<std::pair<std::string, std::string>>{
           {"thief: reach vault by 120", "thief: reach vault time[0,120]"},
           {"thief: reach vault within 3", "thief: reach vault distance[0,3]"},
           {"thief: follow guard within 3 steps", "thief: follow guard walk[0,3]"},
           {"thief: reach vault within 3 direction NE", "thief: reach vault distance[0,3] direction[0,90]"},
           {"thief: intercept guard direction north-west by 4",
            "thief: intercept guard time[0,4] direction[270,0]"},
           {"thief: intercept guard direction[W,E]", "thief: intercept guard direction[270,90]"},
           {"thief: intercept guard side behind, UNSEEN", "thief: intercept guard side[135,225] unseen"},
           {"thief: reach north or south or 5,2", "thief: reach north or south or 5,2"},
           {"thief: hide guard", "thief: hide from guard"},
           {"Any Of thief, mate: watch vault", "any of thief, mate: watch vault"},
           {"thief: reach north as a\nmate: reach south before a",
            "thief: reach north as a\nmate: reach south until a"},
       }) {
    EXPECT_EQ(tidyRules(typed), tidy);
  }
}

TEST(SightText, TheDistanceDefaultsAsTheOtherWordsSay) {
  const auto distanceOf = [](const std::string& rule) {
    return parsed(onWatch(rule)).rules[0].conditions.find<Distance>()->range;
  };
  EXPECT_EQ(distanceOf("thief: reach vault walk[2,3]"), Range{});
  EXPECT_EQ(distanceOf("thief: reach vault unseen"), (Range{0, 0}));
  EXPECT_EQ(distanceOf("thief: intercept guard seeing"), (Range{0, 1}));
  EXPECT_EQ(distanceOf("crew: together seeing"), Range{});
  EXPECT_EQ(distanceOf("thief: spot guard"), Range{});
}

TEST(SightText, ThenWaitsForTheRuleBeforeIt) {
  const std::string spelled =
      "thief: reach north as \"thief at north\"\nthief: reach south after \"thief at north\"";
  for (const char* typed :
       {"thief: reach north then reach south", "thief: reach north, then south",
        "thief: reach north\nthen thief: reach south", "thief: reach north\nthief: then reach south"}) {
    EXPECT_EQ(tidyRules(typed), spelled) << typed;
  }
  EXPECT_EQ(tidyRules("thief: reach north as job then mate: reach south by 3"),
            "thief: reach north as job\nmate: reach south time[0,3] after job");
}

TEST(SightText, ThenWaitsForEachSubjectAtItsOwnTick) {
  EXPECT_EQ(tidyRules("crew: reach north then reach vault"),
            "thief: reach north as \"thief at north\"\nmate: reach north as \"mate at north\"\n"
            "crew: reach vault after \"thief at north\", \"mate at north\"");
}

TEST(SightText, AnEditLeavesAThenAloneUntilItChangesOneOfItsRules) {
  const std::string text = onWatch("thief: reach north then south // twice");
  const Document document = documentOf(text, parsed(text));
  Scenario moved = *document.scenario;
  moved.units[1].start = {0, 2};
  EXPECT_TRUE(document.saying(moved).text.ends_with("thief: reach north then south // twice\n"));
  Scenario hurried = *document.scenario;
  hurried.rules[1].time = {0, 9};
  EXPECT_TRUE(
      document.saying(hurried).text.ends_with("thief: reach north as \"thief at north\"\nthief: reach south "
                                              "time[0,9] after \"thief at north\" // twice\n"));
}

TEST(SightText, AChoiceOfPlacesHasTheCellsOfAll) {
  const Scenario scenario = parsed(onWatch("thief: reach south or vault or 7,1"));
  EXPECT_EQ(cellsOf(scenario.regions[scenario.rules[0].region.value()].spans), pathOf("6,0 7,0 6,1 7,1 1,3"));
}

TEST(SightText, AGroupMayListGroupsThatComeLater) {
  const Scenario scenario =
      parsed(onWatch("group everyone staff crew\ngroup staff guard\nthief: hide from everyone"));
  EXPECT_EQ(scenario.groups[1].units, (std::vector{2, 0, 1}));
  EXPECT_EQ(scenario.rules[0].others, (std::vector{0, 1, 2}));
  EXPECT_EQ(scenario.rules[0].subjects, std::vector{0});
  EXPECT_NE(writeScenario(scenario).find("group everyone staff, crew\n"), std::string::npos);
}

TEST(SightText, APatrolIsARouteThatLoops) {
  const Scenario scenario = parsed(onWatch("unit dog 0,2 patrol 2,2 look south wait 2 sight 3"));
  EXPECT_NE(writeScenario(scenario).find("unit dog 0,2 sight 3 route 2,2 look 180 wait 2 loop\n"),
            std::string::npos);
  const RouteScript script(scenario.units[3], scenario.map);
  const std::vector<Pose> lap{{{1, 2}, 90},  {{2, 2}, 90},  {{2, 2}, 180},
                              {{2, 2}, 180}, {{1, 2}, 270}, {{0, 2}, 270}};
  EXPECT_EQ(script.after(0), (Pose{{0, 2}, 90}));
  for (int beat = 1; beat < 30; ++beat) EXPECT_EQ(script.after(beat), lap[(beat - 1) % lap.size()]) << beat;
}

TEST(SightText, TheNewWordsAreStillNames) {
  const Scenario scenario =
      parsed(openMap(6, 6) +
             "unit seen 0,0\nunit any 1,0\nunit of 2,0\nunit: spot 3,0\nunit long sight 4,0\nunit then 5,0\n"
             "place loop 3,3\nplace from 4,4\nplace now or never 5,5\ngroup dogs: spot\n"
             "seen: reach loop as first seen\nany of: together seen distance[0,4]\n"
             "2: spot: reach now or never after first seen\nthen: reach from as wait until dawn");
  EXPECT_EQ(scenario.moments, (std::vector<std::string>{"first seen", "wait until dawn"}));
  EXPECT_EQ(scenario.rules[0].conditions, (Conditions{Distance{{0, 0}}, Direction{}}));
  EXPECT_EQ(scenario.rules[1].subjects, (std::vector{1, 2}));
  EXPECT_EQ(scenario.rules[1].others, std::vector{0});
  EXPECT_FALSE(scenario.rules[1].anyOf);
  EXPECT_EQ(scenario.rules[2].subjects, std::vector{3});
  EXPECT_EQ(scenario.rules[3].subjects, std::vector{5});
  EXPECT_EQ(writeScenario(parsed(writeScenario(scenario))), writeScenario(scenario));
}

TEST(SightText, AWordAfterAMomentsNameIsPartOfTheRuleWhereTheTextShowsIt) {
  EXPECT_EQ(tidyRules("thief: intercept guard as stab unseen"), "thief: intercept guard unseen as stab");
  const std::string plain = openMap(3, 1) + "unit a 0,0\na: reach 1,0 as one\na: reach 2,0 as two ";
  EXPECT_EQ(parsed(plain + "until one").rules[1].until, 0);
  EXPECT_EQ(parsed(plain + "until one\na: reach 0,0 after two until one").moments.at(1), "two until one");
  EXPECT_EQ(parsed(plain + "unseen\na: reach 0,0 after two").moments.at(1), "two");
  EXPECT_EQ(firstMessage(plain + "unseen", Severity::Warning),
            "All of 'two unseen' is read as the name of a moment. Put the name in quotes, to show where "
            "it ends.");
}

TEST(SightText, AGoalOnFootReadsAsOnePhrase) {
  const Scenario scenario =
      parsed(onWatch("thief: leave north walk[5,inf]\nthief: follow guard walk[0,1] unseen"));
  EXPECT_EQ(goalOf(scenario, scenario.rules[0]), "get at least 5 steps from north");
  EXPECT_EQ(stateOf(scenario, scenario.rules[1]), "within 1 step of guard, unseen");
}

TEST(SightText, AVerbOfAvoidingWithANearDistanceIsWarnedOf) {
  for (const char* rule : {"thief: avoid guard distance[0,2]", "thief: escape guard within 2",
                           "crew: avoid distance[0,2]", "thief: leave north distance[0,2]"}) {
    EXPECT_TRUE(firstMessage(onWatch(rule), Severity::Warning).ends_with("write distance[3,inf].")) << rule;
  }
  EXPECT_EQ(tidyRules("thief: avoid guard distance[0,2]"), "thief: follow guard distance[0,2]");
  EXPECT_EQ(firstMessage(onWatch("thief: avoid guard distance[3,inf]"), Severity::Warning), "");
}

TEST(SightText, FaultsNameTheirCause) {
  for (const auto& [lines, cause] : std::vector<std::pair<std::string, std::string>>{
           {"unit dog 3,1", "is in water"},
           {"unit dog 3,0 route 3,2", "runs into the water at 3,1"},
           {"unit dog 0,2 route 1,2 1,3 loop", "A loop walks straight back"},
           {"unit dog 0,2 route look 90 loop", "takes no time"},
           {"unit dog 0,2 cone 0", "from 1 to 360"},
           {"unit dog 0,2 loop", "not 'loop'"},
           {"guard: patrol 1,2", "declares its unit"},
           {"thief: reach north side[0,90]", "facing of a unit"},
           {"crew: together within 2 side behind", "facing of a unit"},
           {"any of crew: together within 2", "in pairs"},
           {"thief: avoid vault unseen", "takes no unseen"},
           {"thief: reach north by 3 time[1,2]", "'time' twice"},
           {"thief: reach north until 3", "write by 3"},
           {"thief: reach north until dawn", "Unknown name 'dawn'"},
           {"door gate 1,1 closed until dawn", "Unknown name 'dawn'"},
           {"door gate 1,1 closed until 4", "closed [0,4]"},
           {"thief: reach north or guard", "is a unit"},
           {"thief: reach north or south direction NE", "no middle"},
           {"thief: hide from guard then reach north", "holds throughout"},
           {"then thief: reach north", "no rule before"},
           {"thief: reach north after job then south as job", "wait for each other"},
           {"group a b\ngroup b a", "member of itself"},
       }) {
    const std::string message = firstMessage(onWatch(lines), Severity::Error);
    EXPECT_NE(message.find(cause), std::string::npos) << lines << "\n" << message;
  }
}

TEST(SightText, RulesReadAsSentences) {
  for (const auto& [rule, sentence] : std::vector<std::pair<std::string, std::string>>{
           {"thief: hide from guard", "thief hides from guard"},
           {"thief: spot vault within 3 for 2", "thief watches vault for 2, within 3"},
           {"thief: intercept guard side behind unseen", "thief intercepts guard, from behind, unseen"},
           {"crew: together seeing walk[0,3]", "crew stay within 3 steps on foot, in sight of each other"},
           {"any of thief, mate: watch vault", "One of thief and mate watches vault"},
           {"thief: avoid vault until job\nmate: reach north as job", "thief keeps out of vault until job"},
       }) {
    const Scenario scenario = parsed(onWatch(rule));
    EXPECT_EQ(sentenceOf(scenario, scenario.rules[0]), sentence);
  }
}

}  // namespace
}  // namespace pincer::test
