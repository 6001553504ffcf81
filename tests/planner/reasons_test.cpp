#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

#include "planner/explain/counts.hpp"
#include "support/explanations.hpp"

namespace pincer::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string reasonOf(const std::string& text) {
  const Reason reason = explained(text).reason;
  return reason.kind + ": " + reason.text;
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

TEST(Reasons, CountTheTimeToClearABridge) {
  const auto by = [](int horizon) {
    return mapOf("...####.../........../...####...") + fmt::format("horizon {}\n", horizon) +
           "unit a 2,1\nunit b 1,1\nunit c 7,1\nunit d 8,1\narea west rect 0,0 2,2\narea east rect 7,0 9,2\n"
           "a, b: reach east time end\nc, d: reach west time end";
  };
  const auto counted = [&](int horizon) {
    Budget budget;
    return explaining::countedReason(parsed(by(horizon)), budget).get();
  };
  EXPECT_THAT(counted(10).value().text,
              HasSubstr("a, b, c and d would have to cross the same narrow way from both ends"));
  EXPECT_EQ(planScenario(parsed(by(13))).status, Status::Solved);
  EXPECT_FALSE(counted(13));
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

TEST(Reasons, ARouteThatNeverComesBackIsProvedSoWithoutAHorizon) {
  EXPECT_THAT(reasonOf(openMap(3, 1) + "unit a 0,0 route 2,0\na: reach 0,0 time[2,inf]"),
              HasSubstr("fixed: "));
}

}  // namespace
}  // namespace pincer::test
