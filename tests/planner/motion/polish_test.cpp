#include "planner/motion/polish.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "base/random.hpp"
#include "planner/soft_rules.hpp"
#include "scenario/parts.hpp"
#include "support/believability.hpp"
#include "support/missions.hpp"
#include "support/random_scenes.hpp"
#include "support/random_stories.hpp"
#include "support/random_watches.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

/// So many units that each go to a random cell of a square map, on which one cell in `sparseness` is a wall.
std::string scatteredCrowd(int seed, int side, int units, int sparseness, int moves) {
  Random random(seed);
  std::string rows;
  std::vector<Cell> floor;
  for (int index = 0; index < side * side; ++index) {
    const Cell cell{index % side, index / side};
    const bool wall = cell.x % 2 == 1 && cell.y % 2 == 1 && cell.x + 1 < side && random.below(sparseness) < 4;
    if (!wall) floor.push_back(cell);
    rows += std::string(index > 0 && cell.x == 0 ? "/" : "") + (wall ? '#' : '.');
  }
  std::string text = fmt::format("moves {}\n{}", moves, mapOf(rows));
  std::array<std::vector<Cell>, 2> left{floor, floor};
  for (int unit = 0; unit < units; ++unit) {
    for (std::vector<Cell>& cells : left) {
      std::swap(cells[unit], cells[unit + random.below(static_cast<int>(cells.size()) - unit)]);
    }
    text += fmt::format("unit u{0} {1},{2}\nu{0}: reach {3},{4} time end\n", unit, left[0][unit].x,
                        left[0][unit].y, left[1][unit].x, left[1][unit].y);
  }
  return text;
}

/// Loops on whose first cell nobody else sets foot meanwhile.
int needlessLoopsIn(const Plan& plan) {
  std::set<std::pair<Cell, int>> taken;
  for (const Path& path : plan.paths) {
    for (int tick = 0; tick <= plan.lastTick; ++tick) taken.emplace(path[tick], tick);
  }
  int loops = 0;
  for (const Path& path : plan.paths) {
    for (int tick = 1; tick <= plan.lastTick; ++tick) {
      const auto next = taken.lower_bound({path[tick - 1], tick});
      loops += path[tick] != path[tick - 1] && next != taken.end() && next->first == path[tick - 1] &&
                       path[next->second] == next->first
                   ? 1
                   : 0;
    }
  }
  return loops;
}

TEST(Shortcuts, WalkersOnAnEmptyFieldTurnOnceEach) {
  for (const int moves : {4, 8}) {
    for (const int units : {11, 12, 60}) {
      std::string text = fmt::format("moves {}\n{}", moves, openMap(32, 2 * units + 16));
      for (int unit = 0; unit < units; ++unit) {
        text += fmt::format("unit a{0} 1,{1}\na{0}: reach 30,{2} time end\n", unit, 2 * unit, 2 * unit + 15);
      }
      const Scenario scenario = parsed(text);
      const Answer answer = planScenario(scenario);
      ASSERT_EQ(answer.status, Status::Solved) << answer.reason;
      EXPECT_EQ(blemishesOf(scenario, answer).turns, units) << moves;
    }
  }
}

TEST(Shortcuts, NoUnitOfACrowdWalksALoopForNothing) {
  for (int seed = 0; seed < seeds(14); ++seed) {
    const Scenario scenario = parsed(scatteredCrowd(seed, 20, 60 + 10 * seed, 8, seed % 2 == 0 ? 4 : 8));
    const Answer first = planScenario(scenario);
    ASSERT_EQ(first.status, Status::Solved) << first.reason;
    EXPECT_EQ(needlessLoopsIn(first.plan), 0) << seed;
    const Answer better = improvePlan(scenario, first, {.work = 10'000'000});
    ASSERT_EQ(better.status, Status::Solved) << better.reason;
    EXPECT_EQ(needlessLoopsIn(better.plan), 0) << seed;
  }
}

TEST(Shortcuts, ASparseCrowdTurnsLittleMoreThanItMust) {
  for (const int moves : {4, 8}) {
    const Scenario scenario = parsed(scatteredCrowd(1, 64, 80, 100, moves));
    const Answer answer = planScenario(scenario);
    ASSERT_EQ(answer.status, Status::Solved) << answer.reason;
    EXPECT_LE(blemishesOf(scenario, answer).turns, 2 * leastBlemishesOf(scenario, answer).turns) << moves;
  }
}

std::string anyKindOfScene(int seed) {
  if (seed % 4 == 0) return randomStory(seed);
  if (seed % 4 == 1) return randomWatch(seed, {9, 7, 2, 2, 3, seed % 8 == 1 ? 0 : 14});
  RandomScenes scenes(
      seed, seed % 4 == 2 ? RandomScenes::Size{8, 6, 4, 10, 3} : RandomScenes::Size{12, 9, 3, 16, 2});
  return scenes.withRules(scenes.stage(), 1 + seed % 5);
}

TEST(Polish, KeepsEveryPlanValidUnderEveryStyleSeedAndWander) {
  int solved = 0;
  int restyled = 0;
  for (int seed = 0; seed < seeds(1600); ++seed) {
    const std::string text = anyKindOfScene(seed);
    SCOPED_TRACE(text);
    Scenario scenario = parsed(text);
    const Answer first = planScenario(scenario, {.work = 20'000'000});
    ASSERT_EQ(first.reason.find("bug"), std::string::npos) << first.reason;
    if (first.status != Status::Solved) continue;
    ++solved;
    std::vector<int> held = rulesHeldBy(scenario, first.plan);
    for (int variant = 0; variant < 4; ++variant) {
      scenario.style = variant == 1 ? Style::Quick : Style::Natural;
      scenario.seed = variant == 0 ? 0 : seed + 1;
      if (variant == 3) {
        const Map& map = scenario.map;
        Region& all = scenario.regions.emplace_back(
            Region{.shape = Region::Shape::Rect, .points = {{0, 0}, {map.width - 1, map.height - 1}}});
        all.fill(map);
        held.push_back(static_cast<int>(scenario.rules.size()));
        scenario.rules.push_back({.subjects = {0},
                                  .verb = Verb::Wander,
                                  .region = scenario.regions.size() - 1,
                                  .conditions = {Containment{true}}});
      }
      Budget budget;
      tactical::Context context(scenario, budget);
      Plan plan = first.plan;
      motion::polish(context, held, {}, 0, plan).get();
      ASSERT_TRUE(keeps(scenario, plan, held)) << "variant " << variant;
      restyled += variant == 0 && plan != first.plan ? 1 : 0;
    }
  }
  EXPECT_GT(solved, seeds(300));
  EXPECT_GT(restyled, seeds(60));
}

TEST(Polish, LeavesKeptPathsAlone) {
  const Scenario scenario = parsed("style natural\nhorizon 8\n" + openMap(5, 2) +
                                   "unit a 0,0\nunit b 0,1\na: reach 4,0 time end\nb: reach 4,1 time end\n");
  const Plan first = planScenario(undirected(scenario)).plan;
  Budget budget;
  tactical::Context context(scenario, budget);
  Plan plan = first;
  motion::polish(context, allRulesOf(scenario), {true, false}, 0, plan).get();
  EXPECT_EQ(plan.paths[0], first.paths[0]);
  EXPECT_EQ(plan.paths[1], pathOf("0,1 0,1 1,1 1,1 2,1 2,1 3,1 3,1 4,1"));
}

TEST(Polish, AnySlicingAndAnyBudgetGiveANaturalPlan) {
  const Scenario scenario = parsed("style natural\nseed 3\n" + largeRooms(1) + missionsInRooms()[0]);
  PlanJob job(scenario, {});
  while (!job.advance(10'000)) {
  }
  const Answer whole = planScenario(scenario);
  ASSERT_EQ(whole.status, Status::Solved) << whole.reason;
  EXPECT_EQ(job.answer().plan, whole.plan);
  const Answer stopped = planScenario(scenario, {.work = job.spent() - 1000});
  ASSERT_EQ(stopped.status, Status::Solved) << stopped.reason;
  EXPECT_NE(stopped.plan, planScenario(undirected(scenario)).plan);
}

TEST(Polish, ImprovingLeavesADirectedPlanAsItIs) {
  const Scenario scenario =
      parsed("style natural\n" + openMap(13, 1) + "unit a 0,0\na: reach 12,0 time[36,36]\n");
  const Answer first = planScenario(scenario);
  const Answer improved = improvePlan(scenario, first, {});
  EXPECT_EQ(improved.plan, first.plan);
  EXPECT_EQ(improved.report.cost, 36);
  EXPECT_FALSE(improved.optimal);
}

}  // namespace
}  // namespace pincer::test
