#include <gtest/gtest.h>

#include <functional>

#include "planner/tactical/conflicts.hpp"
#include "planner/tactical/decider.hpp"
#include "planner/tactical/pair_sweep.hpp"
#include "scenario/parts.hpp"
#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "support/brute_force.hpp"
#include "support/exhaustive_search.hpp"
#include "support/last_tiers.hpp"
#include "support/random_scenes.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

struct TinyCase {
  std::string text;
  Scenario scenario;
  std::int64_t lowest = 0;
};

std::vector<TinyCase> tinyCases() {
  std::vector<TinyCase> cases;
  for (int seed = 0; seed < seeds(1500); ++seed) {
    RandomScenes scenes(
        seed, seed % 2 == 0 ? RandomScenes::Size{3, 3, 2, 3, 1} : RandomScenes::Size{4, 2, 3, 1, 3});
    const std::string text = scenes.withRules(scenes.stage(), 1 + seed % 3);
    const Scenario scenario = parsed(text);
    if (const auto lowest = lowestCostByBruteForce(scenario)) cases.push_back({text, scenario, *lowest});
  }
  return cases;
}

/// Calls `compare(scenario, lowest cost)` for tiny scenarios, many with a plan and many without.
void againstBruteForce(const std::function<void(const Scenario&, std::int64_t)>& compare) {
  static const std::vector<TinyCase> kCases = tinyCases();
  for (const TinyCase& tiny : kCases) {
    SCOPED_TRACE(tiny.text);
    compare(tiny.scenario, tiny.lowest);
    if (testing::Test::HasFailure()) return;
  }
  const auto unsolvable = std::ranges::count(kCases, kNoPlan, &TinyCase::lowest);
  EXPECT_GT(std::ssize(kCases) - unsolvable, seeds(150));
  EXPECT_GT(unsolvable, seeds(150));
}

TEST(ExhaustiveSearch, AgreesWithBruteForce) {
  againstBruteForce([](const Scenario& scenario, std::int64_t lowest) {
    const std::optional<Plan> plan = planByExhaustiveSearch(scenario);
    ASSERT_EQ(plan.has_value(), lowest != kNoPlan);
    EXPECT_TRUE(!plan || checkPlan(scenario, *plan).valid);
  });
}

TEST(PlannerProperty, AgreesWithBruteForceOnTheVerdictAndTheLowestCost) {
  againstBruteForce([](const Scenario& scenario, std::int64_t lowest) {
    const Answer answer = improvePlan(scenario, planScenario(scenario), {});
    ASSERT_EQ(answer.status, lowest == kNoPlan ? Status::Infeasible : Status::Solved) << answer.reason;
    EXPECT_EQ(answer.optimal ? answer.report.cost : kNoPlan, lowest);
  });
}

TEST(PlannerProperty, ThePapersMethodIsNeverWrong) {
  int decided = 0;
  againstBruteForce([&](const Scenario& scenario, std::int64_t lowest) {
    const Answer answer = planScenario(scenario, {.method = Method::Paper});
    EXPECT_NE(answer.status, lowest == kNoPlan ? Status::Solved : Status::Infeasible);
    EXPECT_EQ(answer.reason.find("bug"), std::string::npos);
    // The search for one unit is complete.
    if (answer.stages && answer.stages->firstOrder.size() == 1) {
      EXPECT_NE(answer.status, Status::Unknown);
    }
    decided += answer.status == Status::Unknown ? 0 : 1;
  });
  EXPECT_GT(decided, seeds(300));
}

TEST(PlannerProperty, TheSolverAndThePairSweepAgreeWithBruteForce) {
  againstBruteForce([](const Scenario& scenario, std::int64_t lowest) {
    expectLastTiersAgree(scenario, lowest != kNoPlan);
  });
}

TEST(PlannerProperty, AddingARuleNeverMakesAScenarioSolvable) {
  int turned = 0;
  for (int seed = 0; seed < seeds(300); ++seed) {
    RandomScenes scenes(seed, {7, 6, 3, 5, 2});
    std::string text = scenes.stage();
    Status before = planScenario(parsed(text)).status;
    for (int rule = 0; rule < 6; ++rule) {
      text = scenes.withRules(text, 1);
      const Status after = planScenario(parsed(text)).status;
      ASSERT_TRUE(after == Status::Infeasible || (after == Status::Solved && before == Status::Solved))
          << text;
      turned += std::exchange(before, after) != after ? 1 : 0;
    }
  }
  EXPECT_GT(turned, seeds(200));
}

Scenario mirrored(Scenario scenario) {
  const Map map = scenario.map;
  const auto flip = [&](Cell& cell) { cell.x = map.width - 1 - cell.x; };
  for (auto row = scenario.map.ground.begin(); row != scenario.map.ground.end(); row += map.width) {
    std::reverse(row, row + map.width);
  }
  for (Region& region : scenario.regions) std::ranges::for_each(region.points, flip);
  for (Door& door : scenario.doors) flip(door.cell);
  for (Rule& rule : scenario.rules) {
    if (rule.terrain()) continue;
    Arc& arc = rule.conditions.edit<Direction>().arc;
    arc = {360 - arc.to, 360 - arc.from};
  }
  for (Unit& unit : scenario.units) {
    flip(unit.start);
    for (RouteItem& item : unit.route) {
      if (Cell* cell = std::get_if<Cell>(&item)) flip(*cell);
    }
  }
  return parsed(writeScenario(scenario));
}

TEST(PlannerProperty, MirroringTheMapKeepsTheVerdict) {
  for (const char* set : {"tests/corpus/edges", "tests/corpus/tiny", "tests/corpus/paper-b"}) {
    for (const auto& file : sampled(scenarioFiles(set))) {
      const Scenario scenario = parsed(fileText(file));
      EXPECT_EQ(planScenario(mirrored(scenario)).status, planScenario(scenario).status) << file;
    }
  }
}

TEST(PlannerProperty, ReplanningGivesTheSameVerdictAsPlanningAfresh) {
  int replanned = 0;
  for (int seed = 0; seed < seeds(600); ++seed) {
    RandomScenes scenes(seed, {6, 5, 4, 5, 2});
    const std::string stage = scenes.stage();
    const std::string text = scenes.withRules(stage, 1);
    Scenario before = parsed(text);
    Scenario after = parsed(scenes.withRules(seed % 3 == 0   ? text
                                             : seed % 3 == 1 ? stage
                                                             : scenes.stage(),
                                             1));
    if (seed % 5 == 0) before.lastTick = after.lastTick = std::nullopt;
    const Answer earlier = planScenario(before, {.work = 20'000'000});
    const Answer afresh = planScenario(after, {.work = 20'000'000});
    if (earlier.status != Status::Solved || afresh.status == Status::Unknown) continue;
    ++replanned;
    const Answer answer = planScenario(after, {.precedent = Precedent{before, earlier.plan}});
    ASSERT_EQ(answer.status, afresh.status) << answer.reason << writeScenario(before) << writeScenario(after);
  }
  EXPECT_GT(replanned, seeds(100));
}

/// Adds random rules that a random plan happens to keep, so that the scenario is known to be solvable.
std::string plantedScenario(int seed, RandomScenes::Size size, int rules) {
  RandomScenes scenes(seed, size);
  std::string text;
  Plan plan;
  for (bool legal = false; !legal;) {
    text = scenes.stage();
    plan = scenes.wander(parsed(text));
    legal = checkPlan(parsed(text), {plan.lastTick, plan.paths, {}}).valid;
  }
  for (int attempt = 0; attempt < 400 && rules > 0; ++attempt) {
    const std::string longer = text + scenes.rule();
    const std::optional<Scenario> scenario = readScenario(longer).scenario;
    if (!scenario) continue;
    Plan timed{plan.lastTick, plan.paths, {}};
    for (const std::string& moment : scenario->moments) {
      timed.moments.push_back(plan.moments[moment == "m0" ? 0 : 1]);
    }
    if (!checkPlan(*scenario, timed).valid) continue;
    text = longer;
    --rules;
  }
  return text;
}

void expectPlantedScenariosSolved(RandomScenes::Size size, int count, int rules) {
  for (int seed = 0; seed < seeds(count); ++seed) {
    const std::string text = plantedScenario(seed, size, rules);
    const Scenario scenario = parsed(text);
    const Answer answer = planScenario(scenario);
    ASSERT_EQ(answer.status, Status::Solved) << answer.reason << '\n' << text;
    ASSERT_EQ(needlessSteps(scenario, answer.plan), "") << text;
    if (size.width < 10) expectLastTiersAgree(scenario, true);
    ASSERT_EQ(planScenario(parsed(writeScenario(scenario))).plan, answer.plan) << text;
  }
}

TEST(PlannerProperty, SolvesScenariosBuiltAroundAPlanInCrowdedRooms) {
  expectPlantedScenariosSolved({5, 4, 5, 4, 2}, 120, 12);
}

TEST(PlannerProperty, SolvesScenariosBuiltAroundAPlanOnOpenMaps) {
  expectPlantedScenariosSolved({14, 12, 4, 7, 3}, 50, 16);
}

TEST(PlannerProperty, SolvesScenariosBuiltAroundAPlanOnMapsWiderThanAWord) {
  expectPlantedScenariosSolved({135, 4, 4, 20, 3}, 15, 12);
}

TEST(PlannerProperty, SolvesAndReplansScenariosBuiltAroundAPlanOnLargeMaps) {
  for (int seed = 0; seed < seeds(40); ++seed) {
    const std::string text = plantedScenario(seed, {100, 100, 8, 24, 2}, 20);
    const Scenario scenario = parsed(text);
    const Answer answer = planScenario(scenario);
    ASSERT_EQ(answer.status, Status::Solved) << answer.reason << '\n' << text;
    Scenario looser = scenario;
    const auto plain = std::ranges::find_if(looser.rules, [](const Rule& rule) { return !rule.moment; });
    if (plain != looser.rules.end()) looser.rules.erase(plain);
    ASSERT_EQ(planScenario(looser, {.precedent = Precedent{scenario, answer.plan}}).status, Status::Solved)
        << text;
  }
}

TEST(PlannerProperty, NeverProvesImpossibleWithoutAHorizonWhatSomeHorizonSolves) {
  int solved = 0;
  int proved = 0;
  for (int seed = 0; seed < seeds(200); ++seed) {
    RandomScenes scenes(seed, {4, 3, 2, 2, 1});
    const std::string stage = scenes.stage();
    const std::string first = scenes.rule();
    std::optional<Scenario> scenario = readScenario(stage + first + scenes.rule()).scenario;
    if (!scenario) continue;
    Scenario endless = *scenario;
    endless.lastTick.reset();
    const Answer answer = planScenario(endless, {.work = 20'000'000});
    EXPECT_EQ(answer.reason.find("bug"), std::string::npos) << writeScenario(endless);
    solved += answer.status == Status::Solved ? 1 : 0;
    if (answer.status != Status::Infeasible) continue;
    ++proved;
    for (scenario->lastTick = 4; scenario->lastTick < 16; ++*scenario->lastTick) {
      const Answer bounded = planScenario(*scenario);
      ASSERT_FALSE(bounded.status == Status::Solved && checkPlan(endless, bounded.plan).valid)
          << writeScenario(*scenario);
    }
  }
  EXPECT_GT(solved, seeds(20));
  EXPECT_GT(proved, seeds(20));
}

}  // namespace
}  // namespace pincer::test
