#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

Answer byThePaper(const std::string& text) {
  return planScenario(parsed(text), {.method = Method::Paper});
}

TEST(Paper, ShowsItsPositionsBeforeAndAfterFiltering) {
  const Answer answer = byThePaper(
      openMap(7, 1) + "horizon 3\nunit a 3,0\na: leave 3,0 distance[2,inf] time[0,2]\na: avoid 1,0");
  ASSERT_EQ(answer.status, Status::Solved);
  const paper::Stages& stages = answer.stages.value();
  EXPECT_EQ(stages.positions.at(0).critical, pathOf("0,0 1,0 5,0 6,0"));
  EXPECT_EQ(stages.positions.at(0).valid, pathOf("5,0"));
  EXPECT_EQ(stages.expansions.at(0).planningNode, (Cell{5, 0}));
}

TEST(Paper, AWalkCostsTheSameAtAnyHorizon) {
  for (const char* horizon : {"8", "40", "400", "4000"}) {
    const Answer answer = byThePaper(openMap(12, 12) + "horizon " + horizon + "\nunit a 1,1\na: reach 5,5");
    ASSERT_EQ(answer.status, Status::Solved);
    EXPECT_EQ(answer.report.cost, 8);
    EXPECT_EQ(answer.plan.paths[0][8], (Cell{5, 5}));
    // The nine cells of the walk, and the last once more as a place to rest.
    EXPECT_EQ(answer.stages.value().expansionCount, 10);
  }
}

TEST(Paper, ADetourCostsTheSameAtAnyHorizon) {
  const auto within = [](const std::string& horizon) {
    return byThePaper(mapOf("...../.###./...#./.###./.....") + "unit a 2,2\na: reach 4,2\nhorizon " +
                      horizon);
  };
  EXPECT_EQ(within("400").report.cost, 10);
  EXPECT_EQ(within("400").stages.value().expansionCount, within("40").stages.value().expansionCount);
}

TEST(Paper, TakesTheQuickestWayAndNotTheShortest) {
  EXPECT_EQ(byThePaper(mapOf(".9./...") + "horizon 40\nunit a 0,0\na: reach 2,0").report.cost, 4);
  const Answer slow = byThePaper(openMap(12, 12) + "ticks 4\nhorizon 40\nunit a 1,1 speed 1\na: reach 5,5");
  EXPECT_EQ(slow.report.cost, 32);
  EXPECT_EQ(slow.stages.value().expansionCount, 34);
}

TEST(Paper, WaitsOnTheFirstValidPositionForAWindowToOpen) {
  const Answer answer =
      byThePaper(openMap(12, 12) + "horizon 40\nunit a 0,5\na: monitor 8,5 distance[3,4] time[30,35]");
  EXPECT_EQ(answer.report.cost, 4);
  EXPECT_EQ(answer.stages.value().expansionCount, 32);
}

TEST(Paper, RestsOnlyWhereNothingComesLater) {
  const Answer answer =
      byThePaper(openMap(5, 1) + "horizon 400\nunit a 0,0\na: reach 2,0\na: avoid 2,0 time[300,301]");
  EXPECT_EQ(answer.report.cost, 3);
  EXPECT_LT(answer.stages.value().expansionCount, 10);
}

TEST(Paper, MeetsALaterDeadlineFirstIfItMust) {
  // After the east end, whose deadline is earlier, there is no time to come back west.
  const Answer answer =
      byThePaper(openMap(9, 1) + "horizon 11\nunit a 2,0\na: reach 8,0 time[0,10]\na: reach 0,0 time[0,11]");
  ASSERT_EQ(answer.status, Status::Solved);
  EXPECT_EQ(answer.plan.paths[0][2], (Cell{0, 0}));
  EXPECT_EQ(answer.plan.paths[0][10], (Cell{8, 0}));
}

TEST(Paper, TakesTheMostConstrainedFirstAndBacktracksOverOrders) {
  // If b goes first it parks in the only way that a has.
  const Answer answer = byThePaper(mapOf(".../#.#") +
                                   "horizon 4\nunit a 0,0\nunit b 1,1\na: reach 2,0\nb: reach 1,0 time[3,3]");
  ASSERT_EQ(answer.status, Status::Solved);
  EXPECT_EQ(answer.stages.value().firstOrder, (std::vector{1, 0}));
  EXPECT_EQ(answer.stages.value().order, (std::vector{0, 1}));
  EXPECT_GT(answer.stages.value().backtrackCount, 0);
}

TEST(Paper, TriesOtherPlanningNodesWhenEveryOrderFails) {
  // Whichever goes first is content where it stands, and the other cannot get far enough from there.
  const Answer answer =
      byThePaper(openMap(6, 1) +
                 "horizon 3\nunit a 2,0\nunit b 3,0\na: monitor 2,0 distance[0,2] time end\n"
                 "b: monitor 3,0 distance[0,2] time end\na: escape b distance[5,inf] time end");
  ASSERT_EQ(answer.status, Status::Solved);
  EXPECT_EQ(answer.plan.paths[0].back(), (Cell{0, 0}));
}

TEST(Paper, ProvesThatAUnitHasNoPathEvenWhenItGoesFirst) {
  std::string text = mapOf("........../........##/........#.") + "horizon 30\n";
  for (int unit = 0; unit < 8; ++unit) {
    text += "unit u" + std::to_string(unit) + ' ' + std::to_string(unit) + ",0\n";
  }
  const Answer answer = byThePaper(text + "u7: reach 9,2");
  EXPECT_EQ(answer.status, Status::Infeasible);
  // It moves up one place at a time, and does not wait for every order of the others.
  EXPECT_EQ(answer.stages.value().backtrackCount, 14);
}

TEST(Paper, ProvesNothingWhenUnitsBlockEachOther) {
  EXPECT_EQ(byThePaper(openMap(7, 1) + "horizon 3\nunit a 0,0\na: reach 6,0").status, Status::Infeasible);
  EXPECT_EQ(byThePaper(openMap(4, 4) + "moves 8\nhorizon 3\nunit a 0,0\na: reach 3,3").status,
            Status::Solved);
  const Answer stuck = byThePaper(fileText("tests/corpus/edges/both-must-back-off.pincer"));
  EXPECT_EQ(stuck.status, Status::Unknown);
  EXPECT_THAT(stuck.reason, HasSubstr("proves nothing"));
}

TEST(Paper, NamesWhatItDoesNotSupport) {
  EXPECT_THAT(byThePaper(mapOf("..") + "horizon 3\nunit a 0,0\na: reach 1,0 for 1").reason,
              HasSubstr("'for' (line 6)"));
  EXPECT_THAT(byThePaper(mapOf("..") + "unit a 0,0").reason, HasSubstr("without a horizon"));
}

}  // namespace
}  // namespace pincer::test
