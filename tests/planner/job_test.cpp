#include <gtest/gtest.h>

#include "support/missions.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

/// Scenes that between them reach every planner, the optional rules and the SAT solver.
std::vector<Scenario> varied() {
  std::vector<Scenario> scenarios;
  for (const auto& file : sampled(plannedGallery())) scenarios.push_back(parsed(fileText(file)));
  for (const auto& file : scenarioFiles("tests/planner/puzzles")) scenarios.push_back(parsed(fileText(file)));
  for (const std::string& mission : sampled(missionsInRooms())) {
    scenarios.push_back(parsed(largeRooms(3) + mission));
  }
  const std::vector<std::filesystem::path> files = sampled(scenarioFiles("tests/corpus/paper-b"));
  for (std::size_t at = 0; at < files.size(); at += 5) scenarios.push_back(parsed(fileText(files[at])));
  scenarios.push_back(
      parsed(openMap(5, 1) + "unit a 0,0\na: reach 4,0 time end optional 2\na: reach 1,0 time end optional"));
  return scenarios;
}

/// Returns the most work that one slice took.
std::int64_t runInSlices(PlanJob& job, std::int64_t work) {
  std::int64_t longest = 0;
  for (std::int64_t before = 0; !job.over(); before = job.spent()) {
    job.advance(work);
    longest = std::max(longest, job.spent() - before);
  }
  return longest;
}

TEST(PlanJob, AnySlicingGivesTheSameAnswerForTheSameWork) {
  for (const Scenario& scenario : varied()) {
    PlanJob whole(scenario, {});
    ASSERT_TRUE(whole.advance(Budget::kUnlimited));
    const Answer expected = whole.answer();
    ASSERT_NE(expected.status, Status::Unknown);
    for (const std::int64_t work : {1, 77'777}) {
      PlanJob job(scenario, {});
      EXPECT_LT(runInSlices(job, work), work + 4'000'000) << scenario.title;
      EXPECT_EQ(job.answer().status, expected.status) << scenario.title;
      EXPECT_EQ(job.answer().plan, expected.plan) << scenario.title;
      EXPECT_EQ(job.spent(), whole.spent()) << scenario.title;
    }
  }
}

TEST(PlanJob, ImprovesAlikeInAnySlices) {
  for (const char* file : {"scenarios/rush-hour.pincer", "tests/corpus/squad/000-u8.pincer"}) {
    const Scenario scenario = parsed(fileText(file));
    const Answer first = planScenario(scenario);
    const PlanOptions options{.work = 40'000'000};
    PlanJob job(scenario, first, options);
    runInSlices(job, 50'000);
    EXPECT_LT(job.answer().report.cost, first.report.cost);
    EXPECT_EQ(job.answer().plan, improvePlan(scenario, first, options).plan);
  }
}

TEST(PlanJob, IsUndecidedHalfwayAndCanBeDroppedThere) {
  for (const Scenario& scenario : {parsed(largeRooms(3) + missionsInRooms().back()),
                                   parsed(fileText("tests/planner/puzzles/siding.pincer"))}) {
    PlanJob job(scenario, {});
    ASSERT_FALSE(job.advance(500'000));
    const Answer halfway = job.answer();
    EXPECT_EQ(halfway.status, Status::Unknown);
    EXPECT_TRUE(halfway.budgetEnded);
  }
}

}  // namespace
}  // namespace pincer::test
