#include <gmock/gmock.h>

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

TEST(Paper, TakesTheMostConstrainedFirstAndBacktracksOverOrders) {
  // If b goes first it parks in the only way that a has.
  const Answer answer = byThePaper(mapOf(".../#.#") +
                                   "horizon 4\nunit a 0,0\nunit b 1,1\na: reach 2,0\nb: reach 1,0 time[3,3]");
  ASSERT_EQ(answer.status, Status::Solved);
  EXPECT_EQ(answer.stages.value().firstOrder, (std::vector{1, 0}));
  EXPECT_EQ(answer.stages.value().order, (std::vector{0, 1}));
  EXPECT_GT(answer.stages.value().backtrackCount, 0);
}

TEST(Paper, ProvesOnlyWhatItsFilterProves) {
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
