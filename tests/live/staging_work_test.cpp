// What repairs cost, and what happens when their budget ends.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "support/performance.hpp"

namespace pincer::test {
namespace {

TEST(Staging, DoesNotCallARuleLostWhenTheBudgetEnds) {
  const Scenario scenario = parsed(twoWays() + "unit a 0,0\na: reach 8,0");
  live::Board board(scenario);
  board.setRole(0, live::Role::Planned);
  board.beginTick();
  live::Traffic traffic(board);
  traffic.begin(board, {});
  std::vector<live::Event> events;
  const auto repairOn = [&](std::int64_t work) {
    live::staging::RepairJob job(std::make_shared<Scenario>(scenario), {board, traffic, events},
                                 live::staging::Ledger(scenario), {{true}, {}},
                                 live::staging::Lookout(scenario), work);
    return *job.resultWithin(Budget::kUnlimited);
  };
  EXPECT_TRUE(repairOn(kDefaultWork).script.aims.kept[0]);
  const live::staging::RepairedPlan starved = repairOn(1);
  EXPECT_FALSE(starved.script.aims.kept[0]);
  EXPECT_EQ(live::sentenceOf(scenario, lossEvent(scenario.rules[0], starved.losses[0], {})),
            fmt::format("The planner found no way within its budget to keep the rule on line {}.",
                        scenario.rules[0].line));
}

TEST(Staging, RepairsArePaidFromTheBudgetAndWaitWhenItIsUsedUp) {
  // Each order shuts the way that the last repair chose.
  std::string text = twoWays() + "unit a 0,0\na: reach 8,0\na: reach 8,2\n";
  for (int time = 1; time < 3000; time += 2) {
    text += fmt::format("close near at {0}\nopen far at {0}\nopen near at {1}\nclose far at {1}\n", time,
                        time + 1);
  }
  const auto waitsWith = [&](const char* budget) {
    const Scenario scenario = parsed(text + budget);
    std::vector<live::Event> events;
    live::World world(scenario, events);
    while (world.board().tick() < 3000) world.advance(events);
    std::erase_if(events, [](const live::Event& event) { return event.kind != Kind::Wait; });
    return events.empty() ? "" : live::sentenceOf(scenario, events[0]);
  };
  EXPECT_EQ(waitsWith("budget 10"), "The plan needs a repair, which waits because the budget is used up.");
  EXPECT_EQ(waitsWith("budget 1000000"), "");
}

/// Two units that are tied together cross a large map, and the door that they head for shuts.
std::string longDetour() {
  std::string rows;
  for (int y = 0; y < 700; ++y) {
    rows += std::string(350, '.') + (y == 0 || y == 699 ? '.' : '#') + std::string(349, '.') +
            (y < 699 ? "/" : "");
  }
  return mapOf(rows) +
         "door near 350,0\nunit a 340,0\nunit b 339,0\na, b: together distance[0,3]\n"
         "a: reach 360,0 for 1 as there\nb: reach 690,690 after there\na: reach 5,690 time[1500,inf]\nclose "
         "near at 3\nhorizon 4000\n";
}

constexpr std::int64_t kWorkOfATick = 10'000'000;

TEST(Staging, SpreadsALongRepairOverTicks) {
  const Scenario scenario = parsed(longDetour());
  std::vector<live::Event> events;
  live::World world(scenario, events);
  for (int tick = 0; tick < 60; ++tick) {
    const std::int64_t before = world.staging().repairWork();
    world.advance(events);
    ASSERT_LT(world.staging().repairWork() - before, 2 * kWorkOfATick);
  }
  EXPECT_GT(world.staging().repairWork(), kWorkOfATick);
  const Performance live(longDetour());
  EXPECT_EQ(live.said(Kind::Wait).size(), 1U);
  EXPECT_EQ(live.broken(), std::vector<int>{});
}

TEST(Staging, ASnapshotDuringARepairRunsOnAlike) {
  const Scenario scenario = parsed(longDetour());
  std::vector<live::Event> events;
  live::World world(scenario, events);
  while (std::ranges::count(events, Kind::Wait, &live::Event::kind) == 0) {
    ASSERT_LT(world.board().tick(), 10);
    world.advance(events);
  }
  live::World snapshot = world;
  const auto stepsOf = [&](live::World& running) {
    Path cells;
    for (int tick = 0; tick < 60; ++tick) {
      running.advance(events);
      cells.push_back(running.board().cell(0));
    }
    return cells;
  };
  const Path first = stepsOf(world);
  EXPECT_NE(first.back(), first.front());
  EXPECT_EQ(stepsOf(snapshot), first);
}

TEST(Staging, NoTickStallsOnASceneThatThePlannerCannotDecide) {
  const Scenario scenario =
      parsed(mapOf("..../.#.#/..#./#...") +
             "door d 0,2 closed [2,3] every 6\nunit a 3,0 speed 2\nunit b 1,0 speed 3\nunit c 0,0\n"
             "a: intercept c for 1\nc: reach 2,1\nb: hold at 9\nhorizon 60\n");
  std::vector<live::Event> events;
  live::World world(scenario, events);
  for (int tick = 0; tick < 20; ++tick) {
    const std::int64_t before = world.staging().repairWork();
    world.advance(events);
    ASSERT_LT(world.staging().repairWork() - before, kWorkOfATick);
  }
  EXPECT_GT(world.staging().repairWork(), 0);
}

TEST(Staging, TheWorkOfARunGrowsWithItsTicksAndNoFaster) {
  const auto workFor = [](int ticks) {
    std::string text = openMap(32, 32) +
                       fmt::format("horizon {}\nunit a 0,0\nunit b 1,0\nb: follow a distance[0,3]\n", ticks);
    for (int time = 1; time < ticks; time += 50) {
      text += fmt::format("a: go {},16 at {}\n", time % 100 == 1 ? 0 : 31, time);
    }
    Performance live(text);
    EXPECT_EQ(live.broken(), std::vector<int>{});
    return live.run().world().staging().repairWork();
  };
  EXPECT_LE(workFor(3000), 11 * workFor(300));
}

}  // namespace
}  // namespace pincer::test
