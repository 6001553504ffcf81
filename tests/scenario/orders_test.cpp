#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grid/movement_class.hpp"
#include "scenario/writer.hpp"
#include "support/mistakes.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

std::string stage() {
  return mapOf("...../..#../.....") +
         "place town 4,2\narea yard rect 0,1 1,2\ndoor gate 3,1\nunit guard 0,0\nunit Old thief 4,0\n"
         "unit cart 0,2 route 2,2\ngroup both guard, Old thief\n";
}

/// Also checks that it is written as `tidy`, and reads back the same.
Order orderOf(const std::string& line, const std::string& tidy) {
  SCOPED_TRACE(line);
  const Scenario scenario = parsed(stage() + line);
  Order order = scenario.orders.at(0);
  EXPECT_EQ(writeOrder(scenario, order), tidy);
  Order again = parsed(writeScenario(scenario)).orders.at(0);
  again.line = order.line;
  if (again.place && order.place) again.place->line = order.place->line;
  EXPECT_TRUE(again == order);
  return order;
}

Order orderOf(const std::string& line) {
  return orderOf(line, line);
}

TEST(Orders, EachDeedIsReadAndWrittenBack) {
  const std::array<std::string, kDeedNames.size()> lines{
      "guard: go 1,2",      "guard: navigate",  "guard: hold", "guard: stop",
      "guard: steer north", "guard: hunt cart", "guard: flee", "open gate",
      "close gate",         "wall 1,0 2,0",     "floor yard"};
  for (std::size_t deed = 0; deed < lines.size(); ++deed) {
    EXPECT_EQ(orderOf(lines.at(deed)).deed, static_cast<Deed>(deed));
    EXPECT_EQ(orderOf(lines.at(deed) + " at 2.5").at, Rational(5, 2));
  }
}

TEST(Orders, EachOptionTakesEachOfItsChoicesAndBothEndsOfItsRange) {
  const std::map<Deed, std::string> openings{{Deed::Go, "guard: go town"},
                                             {Deed::Navigate, "guard: navigate"},
                                             {Deed::Hunt, "guard: hunt cart"},
                                             {Deed::Flee, "guard: flee town"}};
  for (const OptionSpec& spec : optionSpecs()) {
    std::vector values{spec.min, spec.max};
    for (int choice = 1; choice < std::ssize(spec.choices); ++choice) values.push_back(choice);
    for (const auto& [deed, opening] : openings) {
      if (!spec.goesWith(deed)) continue;
      EXPECT_EQ(orderOf(opening).options.get(spec.option), spec.fallback);
      for (const int value : values) {
        const std::string line = fmt::format("{} {} {}", opening, spec.word, spec.write(value));
        EXPECT_EQ(orderOf(line).options.given(spec.option), value) << line;
      }
    }
  }
}

TEST(Orders, NameUnitsPlacesAndHeadings) {
  EXPECT_EQ(orderOf("both, guard: go gate").subjects, (std::vector{0, 1}));
  EXPECT_EQ(orderOf("guard: go gate").place->points[0], (Cell{3, 1}));
  const Order hunt = orderOf("both: hunt guard");
  EXPECT_EQ(hunt.subjects, std::vector{1});
  EXPECT_EQ(hunt.prey, 0);
  EXPECT_EQ(kSteps.at(orderOf("guard: steer north").heading), (Cell{0, -1}));
  EXPECT_EQ(kSteps.at(parsed(stage() + "moves 8\nguard: steer southwest").orders[0].heading), (Cell{-1, 1}));
  EXPECT_EQ(orderOf("guard: flee").flight(), Flight::TrailMax);
  EXPECT_EQ(orderOf("cart: flee town").flight(), Flight::Run);
}

TEST(Orders, AreReadLeniently) {
  orderOf("3. GUARD: Go to Town at 1/2 margin 5% formation LINE",
          "guard: go town formation line margin 5 at 0.5");
  orderOf("guard: go (1, 2) sight infinity // far", "guard: go 1,2 sight inf");
  orderOf("2. Close GATE at 0", "close gate");
}

TEST(Orders, TakeWaypoints) {
  const std::string line = "guard: go town then 1,2 then gate then yard formation line at 2";
  const Order order = parsed(stage() + line).orders.at(0);
  EXPECT_EQ(order.place->name, "town");
  EXPECT_EQ(order.onward.size(), 3);
  EXPECT_EQ(writeOrder(parsed(stage()), order), line);
  EXPECT_FALSE(orderOf("guard: go on to 1,2 then gate").place);
  orderOf("guard: go to 1,2 pace own then go to 2,0 at 1", "guard: go 1,2 then 2,0 pace own at 1");
}

TEST(Orders, APlaceMayBeCalledThenOrOn) {
  const std::string names = stage() + "place then 1,0\nplace on 2,0\n";
  const Scenario scenario = parsed(names + "guard: go on then then\nguard: go on to on");
  EXPECT_EQ(scenario.orders.at(0).place->name, "on");
  EXPECT_EQ(scenario.orders.at(0).onward.at(0).name, "then");
  EXPECT_EQ(scenario.orders.at(1).onward.at(0).name, "on");
  EXPECT_EQ(writeScenario(parsed(writeScenario(scenario))), writeScenario(scenario));
}

TEST(Orders, WaitForEvents) {
  using enum Trigger::Kind;
  const auto triggerOf = [](const std::string& line) { return orderOf(line).after; };
  EXPECT_EQ(triggerOf("cart: hunt guard by tao after seeing both at 2"), (Trigger{Seeing, "", "both"}));
  EXPECT_EQ(triggerOf("close gate after guard sees cart"), (Trigger{Seeing, "guard", "cart"}));
  EXPECT_EQ(triggerOf("guard: flee after seen"), (Trigger{Seen, "", ""}));
  EXPECT_EQ(triggerOf("guard: flee town after seen by cart"), (Trigger{Seen, "", "cart"}));
  EXPECT_EQ(triggerOf("wall 1,0 after cart is seen by both"), (Trigger{Seen, "cart", "both"}));
  EXPECT_EQ(triggerOf("guard: go town after cart arrives"), (Trigger{Arrival, "cart", ""}));
  EXPECT_EQ(triggerOf("guard: hold after arriving"), (Trigger{Arrival, "", ""}));
  EXPECT_EQ(orderOf("open gate at 1 after Big Alarm\nguard: reach town as big alarm",
                    "open gate after \"big alarm\" at 1")
                .after,
            (Trigger{Moment, "big alarm", ""}));
  orderOf("guard: flee town after being seen by greedy", "guard: flee town by greedy after seen");
  orderOf("guard: stop after old thief spots cart", "guard: stop after \"Old thief\" sees cart");
  orderOf("guard: stop after both are seen", "guard: stop after both is seen");
}

TEST(Orders, ANameGoesBeforeTheWordsOfAnEvent) {
  EXPECT_EQ(
      orderOf("guard: hold after seen\nguard: reach town as seen", "guard: hold after \"seen\"").after->kind,
      Trigger::Kind::Moment);
  orderOf("guard: hold after being seen\nguard: reach town as seen", "guard: hold after being seen");
  orderOf("unit seen 1,0\nguard: hold after seen arrives", "guard: hold after \"seen\" arrives");
  orderOf("unit seen 1,0\nguard: hold after seen", "guard: hold after seen");
  orderOf("place after 1,0\nguard: flee after at 2", "guard: flee \"after\" at 2");
  orderOf("place after 1,0\nguard: flee after after seen", "guard: flee \"after\" after seen");
  orderOf("place after 1,0\nguard: flee after seen", "guard: flee after seen");
  const Scenario scenario = parsed(stage() + "guard: hold after seen\nguard: stop");
  EXPECT_EQ(scenario.orders.at(0).deed, Deed::Hold);
}

TEST(Orders, TheBudgetAndAGatesWaitAreWrittenBack) {
  const Scenario scenario =
      parsed(writeScenario(parsed(stage() + "budget 500\ndoor d 1,0 wait 3/2 closed [1,2]")));
  EXPECT_EQ(scenario.budget, 500);
  EXPECT_EQ(scenario.doors[0].longestWait, std::nullopt);
  EXPECT_EQ(scenario.doors[1].longestWait, Rational(3, 2));
}

TEST(Orders, ErrorsNameThePlaceAndTheCause) {
  const std::vector<Mistake> mistakes{
      {"guard ^go town", "units and a colon", "guard: go"},
      {"^gaurd: go town", "gaurd", "guard"},
      {"guard: go ^twon", "twon", "town"},
      {"guard: go ^9,9", "off the map", "rows from 0 to 2"},
      {"guard: go ^cart", "is a unit", "hunt cart"},
      {"guard: go town then ^twon", "twon", "town"},
      {"guard: go town then^", "ends before", "then 12,9"},
      {"guard: go town then ^hold", "takes a cell", "after arriving"},
      {"guard: go on to ^9,9", "off the map", "rows from 0 to 2"},
      {"guard: flee town ^then gate", "not 'then'", ""},
      {"guard: flee ^cart", "is a unit", "Leave it out"},
      {"guard: go^", "ends before", "squad: go"},
      {"guard: go town ^formaton line", "not 'formaton'", "'formation'"},
      {"guard: go town formation ^wegde", "offset, bump, line, box or wedge", "'wedge'"},
      {"guard: go town margin ^101", "margin", "100"},
      {"guard: navigate ahead ^0", "ahead", "1"},
      {"guard: go town at 1 ^at 2", "'at' twice", "Remove"},
      {"guard: hold ^formation line", "not 'formation'", ""},
      {"guard: hold at ^9999999", "ticks away", "earlier"},
      {"guard: steer ^northeast", "no diagonal", "moves 8"},
      {"guard: steer ^up", "not 'up'", ""},
      {"guard: hunt ^town", "a unit", ""},
      {"^guard: hunt guard", "hunt itself", "another"},
      {"guard: ^flee by run", "no escape point", "flee burrow"},
      {"^cart: go town", "follows its route", "Remove its route"},
      {"^cart: flee by greedy", "follows its route", "only an escape point"},
      {"^guard: close gate", "takes no units", "close gate at 3"},
      {"open ^town", "a door", ""},
      {"wall 1,1 ^5,1", "off the map", ""},
      {"^clsoe gate", "not 'clsoe'", "'close'"},
      {"guard: hold after^", "an event", "after seeing thief"},
      {"guard: hold after ^3", "takes an event", "at 3"},
      {"guard: hold after ^alarm", "Unknown event", "'as' on a rule"},
      {"guard: reach town as alarm\nclose gate after ^alram", "Unknown event", "'alarm'"},
      {"guard: hold after ^town", "an event belongs here", "after seen"},
      {"guard: hold after ^crat arrives", "crat", "cart"},
      {"guard: hold after cart ^arives", "arrives, sees or is seen", "'arrives'"},
      {"guard: hold after cart arrives ^at town", "takes no place", "moment"},
      {"guard: hold after seeing ^town", "a unit or group", ""},
      {"guard: flee after seen by ^crat", "crat", "cart"},
      {"guard: hold after ^seeing guard", "two units", "another"},
      {"close gate after ^seen", "must say who", "guard sees thief"},
      {"guard: hold after seen ^after cart arrives", "'after' twice", "Remove"},
      {"budget ^0", "budget", ""},
  };
  for (const Mistake& mistake : mistakes) expectOneError(stage(), mistake);
}

TEST(Orders, OneAfterTheHorizonIsAWarning) {
  const Reading reading = readScenario(stage() + "horizon 3\nguard: hold at 3\nclose gate at 4");
  ASSERT_TRUE(reading.scenario);
  ASSERT_EQ(reading.diagnostics.size(), 1);
  EXPECT_EQ(reading.diagnostics[0].where.line, reading.scenario->orders[1].line);
  EXPECT_THAT(reading.diagnostics[0].cause, testing::HasSubstr("never happens"));
}

TEST(Orders, TheirWordsRemainFreeAsNames) {
  std::vector<std::string_view> words{"budget", "at", "by", "formation"};
  words.insert(words.end(), kDeedNames.begin(), kDeedNames.end());
  for (const std::string_view word : words) {
    SCOPED_TRACE(word);
    const Scenario scenario = parsed(
        openMap(5, 5) + fmt::format("title {0}: {0} it\nunit {0} 0,0\nunit {0} two 4,4\nplace {0} side 2,2\n"
                                    "{0}: reach {0} side\n2. {0} two, {0}: avoid distance[1,inf]\n"
                                    "{0} two: follow {0} distance[0,9]\n{0}:\n",
                                    word));
    for (const Scenario& read : {scenario, parsed(writeScenario(scenario))}) {
      EXPECT_EQ(read.title, fmt::format("{0}: {0} it", word));
      EXPECT_TRUE(read.orders.empty());
      EXPECT_EQ(read.budget, std::nullopt);
      ASSERT_EQ(read.rules.size(), 3);
      EXPECT_EQ(read.rules[1].subjects, (std::vector{1, 0}));
      EXPECT_EQ(read.rules[2].others, std::vector{0});
    }
  }
}

TEST(Orders, LeaveDeclarationsWithAColonAndNumberedRulesAlone) {
  const Scenario scenario =
      parsed(openMap(5, 5) + "title: Go west\nunit: go 0,0\nplace: open 2,2\n3: go: reach open");
  EXPECT_EQ(scenario.title, "Go west");
  EXPECT_EQ(scenario.rules.size(), 1);
  EXPECT_TRUE(scenario.orders.empty());
}

TEST(Orders, GoToUnitsAndPlacesNamedLikeTheirWords) {
  for (const std::string word :
       {"go", "open", "wall", "budget", "at", "by", "to", "map", "7", "\"title\"", "\"unit\""}) {
    SCOPED_TRACE(word);
    const Scenario units =
        parsed(openMap(5, 5) + fmt::format("unit {0} 0,0\nunit b 1,1\n{0}: hunt b\nb: hunt {0}", word));
    const Scenario places =
        parsed(openMap(5, 5) + fmt::format("place {0} 0,0\nunit b 1,1\nb: go {0} at 1\nb: flee {1} at 2",
                                           word, word.starts_with('"') ? word : '"' + word + '"'));
    for (const Scenario& scenario : {units, places}) {
      EXPECT_EQ(scenario.orders.size(), 2);
      EXPECT_EQ(writeScenario(parsed(writeScenario(scenario))), writeScenario(scenario));
    }
  }
}

}  // namespace
}  // namespace pincer::test
