// Sight, patrols and cues beyond the sizes that the exhaustive search can take.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "planner/judging/watched.hpp"
#include "support/missions.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

constexpr std::int64_t kHeistWork = 500'000'000;

Answer soon(const std::string& text) {
  return planScenario(parsed(text), {.work = kHeistWork});
}

/// A guard in each of the first four by four of the large rooms but the corner, on beats of several lengths.
std::string guardedRooms(int seed) {
  std::string text = largeRooms(seed);
  std::string group = "group guards";
  for (int room = 1; room < 16; ++room) {
    const Cell from{room % 4 * 16 + 4, room / 4 * 16 + 8};
    text += fmt::format("unit g{} {},{} sight 6 cone 90 patrol {},{} wait {}\n", room, from.x, from.y,
                        from.x + 4 + room % 5, from.y, 1 + room % 3);
    group += fmt::format(" g{}", room);
  }
  return text + group + '\n';
}

TEST(Sweeps, PlansHeistsOnALargeMapWithLittleWork) {
  const std::string thief = "unit a 4,4\n";
  const std::string two = thief + "unit b 5,4\na, b: hide from guards\n";
  const std::vector<std::string> jobs{
      thief + "a: hide from guards\na: reach 60,60 for 3 then 4,4",
      thief + "a: hide from guards until stab\na: intercept g15 side behind as stab then reach 4,4 by 200",
      two + "a, b: together within 3 seeing\na: reach 60,60",
      two + "door safe 60,60 closed until pull\na: reach 4,60 for 2 as pull\nb: reach safe",
      two + "any of a, b: spot 60,28 within 2 for 2\nb: reach 28,60 or 60,60",
  };
  for (int seed = 0; seed < seeds(4); ++seed) {
    for (const std::string& job : jobs) {
      const Answer answer = soon(guardedRooms(seed) + (seed % 2 == 0 ? "" : "moves 8\n") + job);
      EXPECT_EQ(answer.status, Status::Solved) << answer.reason << seed << '\n' << job;
    }
  }
}

TEST(Sweeps, ALoneUnitArrivesAtTheFirstTickThatItCan) {
  const std::string level = guardedRooms(0) + "unit a 4,4\na: hide from guards\na: reach 60,60";
  const std::int64_t cost = soon(level).report.cost;
  EXPECT_GE(cost, 112);
  EXPECT_EQ(soon(fmt::format("{} by {}", level, cost)).status, Status::Solved);
  EXPECT_EQ(soon(fmt::format("{} by {}", level, cost - 1)).status, Status::Infeasible);
}

TEST(Sweeps, TwoCamerasThatCoverForEachOtherCloseTheWayForEver) {
  // The other loops only repeat together after millions of ticks.
  std::string level = mapOf("####.####/........./####.####/#########/........./........./.........") +
                      "unit thief 0,1\nthief: hide from all\nthief: reach 8,1\ngroup all top bottom";
  std::string others;
  for (const int lap : {7, 11, 13, 17, 19, 23}) {
    level += fmt::format(" c{}", lap);
    others +=
        fmt::format("unit c{} {},5 cone 90 patrol look 0 wait 1 look 180 wait {}\n", lap, lap / 3, lap - 1);
  }
  level += '\n' + others + "unit top 4,0 cone 30 patrol look 180 wait 2 look 0 wait 2\n";
  const auto withBottom = [&](const char* looks) {
    return soon(fmt::format("{}unit bottom 4,2 cone 30 patrol {}", level, looks)).status;
  };
  EXPECT_EQ(withBottom("look 180 wait 2 look 0 wait 2"), Status::Infeasible);
  EXPECT_EQ(withBottom("look 180 wait 3 look 0 wait 1"), Status::Solved);
}

TEST(Sweeps, ACrowdWaitsForItsGateAndKeepsOutOfSight) {
  std::string rows;
  for (int y = 0; y < 20; ++y) {
    rows += y >= 9 && y <= 10 ? "........................./" : "............#............/";
  }
  rows.pop_back();
  std::string crowd = mapOf(rows) +
                      "door upper 12,9 closed until pull\ndoor lower 12,10 closed until pull\n"
                      "unit porter 9,9\nporter: reach 11,0 for 2 as pull\n"
                      "unit guard 17,2 sight 2 cone 90 patrol 17,17\n";
  std::string group = "group folk";
  for (int one = 0; one < 60; ++one) {
    crowd +=
        fmt::format("unit u{0} {1},{2}\nu{0}: reach {3},{2} time end\n", one, one % 3, one / 3, 24 - one % 3);
    group += fmt::format(" u{}", one);
  }
  for (const char* more :
       {"", "\nhorizon 150", "\nfolk: follow guard distance[2,inf]", "\nfolk: hide from guard"}) {
    const Scenario scenario = parsed(crowd + group + more);
    const Answer first = planScenario(scenario);
    ASSERT_EQ(first.status, Status::Solved) << first.reason << more;
    const Answer better = improvePlan(scenario, first, {.work = kHeistWork / 10});
    EXPECT_EQ(better.status, Status::Solved) << better.reason << more;
    EXPECT_LE(better.report.cost, first.report.cost);
  }
}

TEST(Sweeps, ReplanningSeesAGuardThatWasTurned) {
  const auto level = [](const char* guard) {
    return parsed(openMap(7, 5) + "unit thief 0,2\nthief: hide from guard\nthief: reach 6,2\nunit guard " +
                  guard);
  };
  const Scenario before = level("3,1 speed 0 sight 2 cone 90 facing N");
  const Answer straight = planScenario(before);
  ASSERT_EQ(straight.report.cost, 6);
  for (const char* guard : {"3,1 speed 0 sight 2 cone 90 facing S", "3,1 speed 0 sight 2 facing N",
                            "3,1 sight 2 cone 90 route look 0 wait 1 look 180"}) {
    const Answer answer = planScenario(level(guard), {.precedent = Precedent{before, straight.plan}});
    EXPECT_EQ(answer.status, Status::Solved) << answer.reason << guard;
    EXPECT_GT(answer.report.cost, 6) << guard;
  }
}

TEST(Sweeps, AnOptionalRuleOfSightIsKeptWhereItCanBe) {
  const auto keepsHidden = [](const char* deadline) {
    const Answer answer = soon(openMap(7, 5) + "unit thief 0,2\nunit guard 3,1 speed 0 sight 2\n" +
                               "thief: hide from guard optional\nthief: reach 6,2 by " + deadline);
    EXPECT_EQ(answer.status, Status::Solved);
    return answer.report.rules.at(0).held;
  };
  EXPECT_TRUE(keepsHidden("10"));
  EXPECT_FALSE(keepsHidden("9"));
}

TEST(Watched, CountsTheTicksOfOneLap) {
  const Watched watched = watchedCells(
      parsed(mapOf("...%..") + "unit camera 1,0 cone 90 patrol look W wait 1 look E wait 3"), nullptr);
  EXPECT_EQ(watched.ticks, 4);
  EXPECT_EQ(watched.seenTicks, (std::vector{1, 4, 3, 0, 0, 0}));
}

}  // namespace
}  // namespace pincer::test
