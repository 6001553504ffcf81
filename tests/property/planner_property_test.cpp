#include <gtest/gtest.h>

#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "support/random_scenes.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

/// Every legal path of one unit, found by asking the checker about every step.
std::vector<Path> allPaths(const Scenario& scenario, const Unit& unit) {
  Scenario alone = scenario;
  alone.units = {unit};
  alone.rules.clear();
  alone.moments.clear();
  std::vector<Path> paths{{}};
  for (int tick = 0; tick <= scenario.lastTick.value_or(0); ++tick) {
    alone.lastTick = tick;
    std::vector<Path> longer;
    for (const Path& path : paths) {
      for (int step = 0; step < 9; ++step) {
        Plan plan{tick, {path}, {}};
        plan.paths[0].push_back((path.empty() ? unit.start : path.back()) + Cell{step % 3 - 1, step / 3 - 1});
        if (checkPlan(alone, plan).valid) longer.push_back(plan.paths[0]);
      }
    }
    paths = longer;
  }
  return paths;
}

/// Tries every combination of paths and moments. None if there are too many.
std::optional<bool> solvableByBruteForce(const Scenario& scenario) {
  Plan plan{scenario.lastTick.value_or(0), {}, std::vector<int>(scenario.moments.size())};
  std::vector<std::vector<Path>> options;
  std::size_t combinations = 1;
  for (const Unit& unit : scenario.units) {
    combinations *= options.emplace_back(allPaths(scenario, unit)).size();
  }
  for (std::size_t moment = 0; moment < plan.moments.size(); ++moment) combinations *= plan.lastTick + 1;
  if (combinations > 4000) return std::nullopt;
  for (std::size_t combination = 0; combination < combinations; ++combination) {
    std::size_t digits = combination;
    const auto next = [&](std::size_t base) { return std::exchange(digits, digits / base) % base; };
    plan.paths.clear();
    for (const std::vector<Path>& paths : options) plan.paths.push_back(paths[next(paths.size())]);
    for (int& tick : plan.moments) tick = static_cast<int>(next(plan.lastTick + 1));
    if (checkPlan(scenario, plan).valid) return true;
  }
  return false;
}

TEST(PlannerProperty, AgreesWithBruteForceOnTinyScenarios) {
  int solvable = 0;
  int unsolvable = 0;
  for (int seed = 0; seed < 2000; ++seed) {
    RandomScenes scenes(
        seed, seed % 2 == 0 ? RandomScenes::Size{3, 3, 2, 3, 1} : RandomScenes::Size{4, 2, 3, 1, 3});
    std::string text = scenes.stage();
    for (int rules = 0; rules <= seed % 3;) {
      const std::string longer = text + scenes.rule();
      if (!readScenario(longer).scenario) continue;
      text = longer;
      ++rules;
    }
    const Scenario scenario = parsed(text);
    const std::optional<bool> expected = solvableByBruteForce(scenario);
    if (!expected) continue;
    ++(*expected ? solvable : unsolvable);
    ASSERT_EQ(planScenario(scenario).status, *expected ? Status::Solved : Status::Infeasible) << text;
  }
  EXPECT_GT(solvable, 200);
  EXPECT_GT(unsolvable, 200);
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
  for (int seed = 0; seed < count; ++seed) {
    const std::string text = plantedScenario(seed, size, rules);
    const Scenario scenario = parsed(text);
    const Answer answer = planScenario(scenario);
    ASSERT_EQ(answer.status, Status::Solved) << answer.reason << '\n' << text;
    ASSERT_EQ(needlessSteps(scenario, answer.plan), "") << text;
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

TEST(PlannerProperty, NeverProvesImpossibleWithoutAHorizonWhatSomeHorizonSolves) {
  int solved = 0;
  int proved = 0;
  for (int seed = 0; seed < 200; ++seed) {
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
  EXPECT_GT(solved, 20);
  EXPECT_GT(proved, 20);
}

}  // namespace
}  // namespace pincer::test
