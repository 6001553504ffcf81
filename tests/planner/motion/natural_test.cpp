#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "planner/tactical/conflicts.hpp"
#include "scenario/parts.hpp"
#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "support/believability.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using tactical::lastStepOf;

struct Staged {
  explicit Staged(const std::string& text) : scenario(parsed(text)), answer(planScenario(scenario)) {
    if (answer.status != Status::Solved) throw std::runtime_error("No plan. " + answer.reason);
  }

  [[nodiscard]] const Path& path(int unit) const { return answer.plan.paths[unit]; }
  [[nodiscard]] Blemishes blemishes() const { return blemishesOf(scenario, answer); }
  [[nodiscard]] int firstStep(int unit) const {
    return static_cast<int>(std::ranges::adjacent_find(path(unit), std::not_equal_to<>()) -
                            path(unit).begin()) +
           1;
  }

  Scenario scenario;
  Answer answer;
};

Staged natural(const std::string& lines, const std::string& map = openMap(24, 12)) {
  return Staged("style natural\n" + map + lines);
}

TEST(NaturalStyle, AUnitSpreadsItsStepsOverTheTimeThatItHas) {
  for (const std::string more : {"", "horizon 50\n", "moves 8\n"}) {
    const Staged scene = natural(more + "unit a 0,0\na: reach 12,0 time[36,36]\n");
    EXPECT_EQ(lastStepOf(scene.path(0)), 36);
    EXPECT_EQ(longestPause(scene.path(0)), 3);
    EXPECT_EQ(scene.answer.report.steps, 12);
  }
}

TEST(NaturalStyle, WithoutTheLineTheUnitRestsAsEarlyAsItCan) {
  const Staged scene(openMap(24, 12) + "unit a 0,0\na: reach 12,0 time[36,36]\n");
  EXPECT_EQ(scene.answer.report.cost, 12);
}

TEST(NaturalStyle, ADeadlineIsNoReasonToDawdle) {
  EXPECT_EQ(natural("unit a 0,0\na: reach 12,0 by 36\n").answer.report.cost, 12);
  EXPECT_EQ(
      natural("unit a 0,0\nunit b 0,5\na: reach 3,0 time end\nb: reach 20,5 time end\n").answer.report.cost,
      23);
}

TEST(NaturalStyle, EachLegHasItsOwnEvenPace) {
  const Staged scene = natural("unit a 0,0 speed 2\na: reach 10,0 time[10,10]\na: reach 10,5 time[30,30]\n");
  for (int step = 1; step <= 10; ++step) EXPECT_EQ(scene.path(0)[2 * step], (Cell{step, 0}));
  for (int step = 1; step <= 5; ++step) EXPECT_EQ(scene.path(0)[20 + 8 * step], (Cell{10, step}));
  EXPECT_EQ(longestPause(scene.path(0)), 8);
}

TEST(NaturalStyle, ADoorThatShutsEarlyMakesTheFirstPartBriskAndNotADash) {
  const Staged scene =
      natural("door d 8,0 closed [17,inf]\nunit a 0,0\na: reach 12,0 time[40,40]\n", mapOf("............."));
  EXPECT_EQ(scene.blemishes().halts, 1);
  EXPECT_EQ(longestPause(Path(scene.path(0).begin(), scene.path(0).begin() + 18)), 2);
  EXPECT_EQ(lastStepOf(scene.path(0)), 40);
}

TEST(NaturalStyle, AFastEscortKeepsStep) {
  for (const std::string escort : {"0,4", "1,5", "2,4", "4,4", "0,2"}) {
    for (const std::string goal : {"20,4", "18,10"}) {
      for (const std::string& more : std::vector<std::string>{
               "", "horizon 40\n", "moves 8\n", "e: reach " + goal + " distance[0,2] time end\n"}) {
        SCOPED_TRACE(fmt::format("{} to {}, {}", escort, goal, more));
        const Staged scene = natural(fmt::format(
            "unit w 1,4\nunit e {} speed 3\nw: reach {}\ne: follow w distance[1,4]\n{}", escort, goal, more));
        const Path onTheWay(scene.path(1).begin(), scene.path(1).begin() + lastStepOf(scene.path(0)) + 1);
        EXPECT_LE(longestPause(onTheWay), 4);
        EXPECT_EQ(scene.blemishes().reversals, 0);
        if (!more.starts_with("e:")) {
          EXPECT_EQ(lastStepOf(scene.path(1)), lastStepOf(scene.path(0)));
        }
      }
    }
  }
}

TEST(NaturalStyle, AFormationSlowsDownAsOne) {
  const Staged scene = natural(
      "unit w 1,4\nunit e 1,5\nw: reach 13,4 time[36,36]\ne: follow w distance[1,1] direction[180,180]\n");
  EXPECT_EQ(longestPause(scene.path(0)), 3);
  EXPECT_EQ(lastStepOf(scene.path(1)), 36);
}

TEST(NaturalStyle, AFastLeaderKeepsToThePaceOfItsSlowEscort) {
  const Staged scene = natural("unit w 1,4 speed 3\nunit e 0,4\nw: reach 20,4\ne: follow w distance[1,4]\n");
  EXPECT_EQ(scene.blemishes().halts, 0);
  EXPECT_LE(longestPause(scene.path(0)), 3);
}

TEST(NaturalStyle, AnEscortFallsInBehindAtAGap) {
  const Staged scene = natural("unit w 0,2\nunit e 0,3 speed 2\nw: reach 19,2\ne: follow w distance[1,3]\n",
                               mapOf(".........#........../.........#........../..................../"
                                     ".........#........../.........#.........."));
  EXPECT_EQ(scene.blemishes().reversals, 0);
  EXPECT_LE(longestPause(scene.path(1)), 4);
}

constexpr const char* kStabbing =
    "unit killer 0,0\nunit victim 9,0 speed 0\nunit guard 20,8\nkiller: intercept victim for 1 as stab\n";

TEST(NaturalStyle, AGuardStandsUntilTheStabbing) {
  for (const std::string rule :
       {"reach 9,1 after stab", "intercept killer after stab", "reach 9,1 by 30 after stab",
        "monitor 9,1 distance[0,2] time[25,inf] after stab", "leave 20,8 distance[5,inf] after stab"}) {
    for (const std::string horizon : {"", "horizon 60\n"}) {
      SCOPED_TRACE(rule + horizon);
      const Staged scene = natural(fmt::format("{}{}guard: {}\n", horizon, kStabbing, rule));
      EXPECT_EQ(scene.answer.plan.moments[0], 8);
      EXPECT_GT(scene.firstStep(2), 9);
    }
  }
}

TEST(NaturalStyle, AGuardWithTooLittleTimeSetsOffAsLateAsItCan) {
  const Staged scene = natural(std::string(kStabbing) + "guard: reach 9,1 by 14 after stab\n");
  EXPECT_EQ(scene.blemishes().stepsBeforeCue, 18 - 14);
  EXPECT_EQ(scene.blemishes().halts, 0);
}

TEST(NaturalStyle, WaitingForOneMomentPutsOffTheNext) {
  const Staged scene =
      natural(std::string(kStabbing) +
              "unit medic 0,11\nguard: reach 9,1 as found after stab\nmedic: reach 8,1 after found\n");
  EXPECT_EQ(scene.answer.plan.moments, (std::vector{8, 27}));
  EXPECT_EQ(scene.firstStep(3), 28);
  EXPECT_EQ(scene.answer.plan.lastTick, lastStepOf(scene.path(3)));
}

TEST(NaturalStyle, AFileOfGuardsWaitsAsOne) {
  std::string lines =
      std::string(kStabbing) +
      "group file g0 g1 g2 g3 g4\narea yard rect 2,10 6,10\nfile: reach yard time[30,30] after stab\n";
  for (int guard = 0; guard < 5; ++guard) lines += fmt::format("unit g{} {},10\n", guard, 15 + guard);
  EXPECT_EQ(natural(lines).blemishes().stepsBeforeCue, 0);
}

TEST(NaturalStyle, ABystanderMakesWayOnlyWhenItHasTo) {
  const Staged scene = natural("unit cart 0,0 route 23,0\nunit a 15,0\n");
  EXPECT_EQ(scene.firstStep(1), 15);
  EXPECT_EQ(scene.answer.report.steps, 1);
}

TEST(NaturalStyle, APathKeepsOffAWallWhereThereIsRoom) {
  const std::string map =
      mapOf("####################/..................../..................../....................");
  const Blemishes found = natural("unit a 0,1\na: reach 19,1\n", map).blemishes();
  EXPECT_EQ(found.stepsByWalls, 1);
  EXPECT_EQ(found.turns, 2);
  EXPECT_EQ(natural("unit a 0,1\na: reach 19,1 by 19\n", map).blemishes().turns, 0);
}

std::int64_t cellsApart(const Path& one, const Path& other) {
  const std::set<Cell> cells(one.begin(), one.end());
  return std::ranges::count_if(std::set<Cell>(other.begin(), other.end()),
                               [&](Cell cell) { return !cells.contains(cell); });
}

TEST(Seeds, EachGivesAnotherWayAndAlwaysTheSame) {
  for (const std::string style : {"quick", "natural"}) {
    for (const std::string goal : {"20,5", "18,11"}) {
      const std::string text =
          fmt::format("style {}\n{}unit a 1,5\nunit e 0,5\na: reach {}\ne: follow a distance[1,3]\n", style,
                      openMap(24, 12), goal);
      const Staged usual(text);
      std::set<Path> takes;
      Path before;
      for (int seed = 1; seed <= 6; ++seed) {
        const std::string seeded = fmt::format("{}seed {}\n", text, seed);
        const Staged take(seeded);
        EXPECT_GE(cellsApart(usual.path(0), take.path(0)), 6) << seeded;
        EXPECT_EQ(take.blemishes().reversals, 0) << seeded;
        EXPECT_EQ(Staged(seeded).answer.plan, take.answer.plan);
        EXPECT_NE(std::exchange(before, take.path(0)), take.path(0)) << seeded;
        takes.insert(take.path(0));
      }
      EXPECT_GE(takes.size(), 4U) << text;
    }
  }
}

TEST(Seeds, GiveAnotherTakeOfTightlyBoundScenesAndOfCrowds) {
  for (const std::string name : {"pincer", "the-couple", "vault", "rush-hour"}) {
    const std::string text = fileText("scenarios/" + name + ".pincer");
    const Staged usual(text);
    const Staged take(text + "seed 1\n");
    std::int64_t apart = 0;
    for (int unit = 0; unit < std::ssize(usual.scenario.units); ++unit) {
      apart += cellsApart(usual.path(unit), take.path(unit));
    }
    EXPECT_GE(apart, 3) << name;
  }
}

TEST(Seeds, InACorridorTheTakeDiffersByItsStart) {
  EXPECT_GT(Staged("seed 1\n" + mapOf("........") + "unit a 0,0\na: reach 7,0\n").firstStep(0), 1);
}

TEST(Wander, UnitsStrollAllThroughTheWindowAndKeepToTheirArea) {
  for (const std::string more : {"", "horizon 60\n", "style natural\nhorizon 60\nmoves 8\n"}) {
    const Staged scene(
        more + openMap(24, 12) +
        "area market circle 6,6 4\nunit a 6,6\nunit b 7,6 speed 2\nunit c 5,4\na, b, c: wander in market\n");
    EXPECT_GE(scene.answer.plan.lastTick, 15 * scene.scenario.rate);
    for (const Path& path : scene.answer.plan.paths) {
      EXPECT_GE(std::set<Cell>(path.begin(), path.end()).size(), 6U);
      EXPECT_LE(longestPause(path), 10 * scene.scenario.rate);
      EXPECT_GE(lastStepOf(path), scene.answer.plan.lastTick - 10 * scene.scenario.rate);
      EXPECT_TRUE(
          std::ranges::all_of(path, [&](Cell cell) { return scene.scenario.regions[0].contains(cell); }));
    }
  }
}

TEST(Wander, AUnitStrollsUntilItsWindowEndsAndThenLeaves) {
  const Staged scene = natural(std::string("area market rect 14,4 22,10\n") + kStabbing +

                               "guard: wander market time[0,30]\nguard: reach 9,1 by 60\n");
  const Path& path = scene.path(2);
  EXPECT_GE(std::set<Cell>(path.begin(), path.begin() + 30).size(), 5U);
  EXPECT_EQ(path[30], (Cell{20, 8}));
}

TEST(Wander, AStartOutsideTheAreaHasNoPlanUntilTheWindowLeavesTime) {
  const std::string text = openMap(24, 12) + "area market rect 6,0 12,5\nunit a 0,0\na: wander market";
  EXPECT_EQ(planScenario(parsed(text)).status, Status::Infeasible);
  EXPECT_GT(Staged(text + " time[6,inf]").answer.report.steps, 8);
}

TEST(MotionWords, AreReadAndWrittenBack) {
  const Scenario scenario =
      parsed("Style: Natural\nseed: 7\n" + openMap(3, 1) + "unit a 0,0\na: wander 0,0\n");
  EXPECT_EQ(writeScenario(scenario),
            "pincer 1\nstyle natural\nseed 7\nmap\n...\nend\nunit a 0,0\na: wander 0,0\n");
  const Reading misspelt = readScenario("style naturel\n" + openMap(3, 1));
  ASSERT_FALSE(misspelt.scenario);
  EXPECT_EQ(misspelt.diagnostics[0].where.column, 7);
  EXPECT_NE(misspelt.diagnostics[0].cause.find("natural or quick"), std::string::npos);
  EXPECT_FALSE(readScenario("seed 1.5\n" + openMap(3, 1)).scenario);
}

TEST(MotionWords, AreNotReserved) {
  const Scenario scenario =
      parsed(openMap(5, 1) +
             "Seed 1 and 2:\nunit seed 0,0\nunit style 1,0\nplace wander 4,0\nplace in 3,0\n"
             "seed: hide from style\nstyle, seed: go wander\nstyle: reach in then wander\nseed: wander in\n");
  EXPECT_EQ(scenario.seed, 0);
  ASSERT_EQ(scenario.rules.size(), 4U);
  EXPECT_EQ(scenario.rules[2].verb, Verb::Reach);
  EXPECT_EQ(scenario.rules[3].region, 1);
  EXPECT_EQ(writeScenario(parsed(writeScenario(scenario))), writeScenario(scenario));
}

}  // namespace
}  // namespace pincer::test
