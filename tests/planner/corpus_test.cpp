#include <gtest/gtest.h>

#include <sstream>

#include "support/scenes.hpp"

namespace pincer::test {
namespace {

/// Without a horizon, "no room to pass" needs a proof for every length, which the planner lacks.
constexpr std::string_view kUndecided = "swap-without-siding.pincer";

void expectLabels(const std::string& set, bool lookForNeedlessSteps) {
  const std::filesystem::path folder = "tests/corpus/" + set;
  std::istringstream labels(fileText(folder / "labels.csv"));
  std::string file;
  std::getline(labels, file);
  std::size_t count = 0;
  for (std::string label; std::getline(labels, file, ',') && std::getline(labels, label); ++count) {
    const Scenario scenario = parsed(fileText(folder / file));
    const Answer answer = planScenario(scenario, {.work = file == kUndecided ? 50'000'000 : kDefaultWork});
    const Status expected = file == kUndecided  ? Status::Unknown
                            : label == "solved" ? Status::Solved
                                                : Status::Infeasible;
    EXPECT_EQ(answer.status, expected) << file << ": " << answer.reason;
    if (answer.status == Status::Solved && lookForNeedlessSteps) {
      EXPECT_EQ(needlessSteps(scenario, answer.plan), "") << file;
    }
  }
  EXPECT_EQ(count, scenarioFiles(folder).size());
}

TEST(Corpus, Edges) {
  expectLabels("edges", true);
}
TEST(Corpus, Tiny) {
  expectLabels("tiny", true);
}
TEST(Corpus, PaperA) {
  expectLabels("paper-a", true);
}
TEST(Corpus, PaperB) {
  expectLabels("paper-b", true);
}
TEST(Corpus, Squad) {
  expectLabels("squad", false);
}

TEST(Corpus, EveryExampleKeepsAllItsRules) {
  for (const auto& file : scenarioFiles("scenarios")) {
    const Scenario scenario = parsed(fileText(file));
    const Answer answer = planScenario(scenario);
    ASSERT_EQ(answer.status, Status::Solved) << file;
    EXPECT_TRUE(std::ranges::all_of(answer.report.rules, &RuleVerdict::held)) << file;
    EXPECT_EQ(needlessSteps(scenario, answer.plan), "") << file;
  }
}

}  // namespace
}  // namespace pincer::test
